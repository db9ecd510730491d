"""What spans games: the daily, tournaments, seasons and finding an opponent."""
