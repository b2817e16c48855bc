"""Keeps UFC history, and the models fitted on it, loaded and fresh."""
