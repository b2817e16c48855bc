"""The Discord bot and its command line."""

__version__ = "0.3.0"
