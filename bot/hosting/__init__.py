"""Looking after a real bot: backups, restoring, its status, its hourly line and its first run."""
