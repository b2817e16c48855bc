"""Answers to look-up commands, shared by Discord and the terminal."""
