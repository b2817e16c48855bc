"""Tables, migrations and connections. Knows nothing of Discord."""
