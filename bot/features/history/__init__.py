"""Finished games: the list of them, a replay and the record."""
