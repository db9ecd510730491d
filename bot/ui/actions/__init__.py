"""What happens when a player asks for something. A slash command and its button share one function."""
