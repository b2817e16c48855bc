"""Reads a sheet's rows by their layout, into picks and points in the sheet's own words."""
