"""A fictional history, a stand-in ESPN and the token-free demo. The tests use the same ones."""
