"""Computer players against each other on the same deals: `python -m bench.arena --help`."""
