"""Plays a whole season through the real bot, with seeded faults, and audits the outcome."""
