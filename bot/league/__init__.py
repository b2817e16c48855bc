"""The league's use cases: cards, picks, locks, results and standings."""
