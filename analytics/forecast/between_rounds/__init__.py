"""The forecast at a break, from the one before the bell and the rounds so far."""
