"""Everything that players see and press. It is given views, never a game or a seed in play."""
