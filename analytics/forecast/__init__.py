"""The forecast of winner, method and round, and its backtest."""
