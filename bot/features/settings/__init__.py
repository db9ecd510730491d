"""A person's preferences and privacy, a server's settings, and moderation."""
