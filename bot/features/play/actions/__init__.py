"""What each command and control of a game does."""
