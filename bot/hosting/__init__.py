"""Looking after a running bot: its lock, backups, status and hourly summary in the log."""


class HostError(Exception):
    """A problem that the host can put right. Its text says how, and is printed with no traceback."""
