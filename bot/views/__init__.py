"""Messages, pickers and buttons."""
