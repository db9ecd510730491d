"""A server's leaderboards, and each player's stats."""
