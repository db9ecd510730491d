"""All Fives for Discord."""
