"""Thin cogs: parse, call one function, reply."""
