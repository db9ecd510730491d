"""The load benchmark: simulated players against a real bot process. Run it with `python -m bench.load`."""
