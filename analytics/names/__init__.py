"""Fighters' names: what each is called, and whom a typed name means."""
