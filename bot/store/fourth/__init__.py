"""The parts of the fourth migration, until it is released."""
