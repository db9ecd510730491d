"""The record of a finished game: its format, checking it, and its transcript. Standard library only."""
