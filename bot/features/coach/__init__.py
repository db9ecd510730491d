"""Hints, reviews, and the ladder of wins against each level."""
