"""What a tournament's commands and controls do, and how its posts are drawn."""
