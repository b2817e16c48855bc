"""What keeps the bot running on a host: starting, stopping, backups and health checks."""
