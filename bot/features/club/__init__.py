"""A server's club: its panel, finding an opponent, and monthly seasons."""
