"""Pure functions from facts to screens."""
