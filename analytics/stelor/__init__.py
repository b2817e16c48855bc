"""STeloR: Elo ratings over the six outcomes of a round. docs/stelor.md explains the method."""
