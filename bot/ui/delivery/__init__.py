"""Keeps each game's messages in step with the game, within Discord's limits and despite its faults."""
