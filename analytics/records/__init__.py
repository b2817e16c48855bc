"""The record book: one table of statistics and one of filters, over every bout and round in history."""
