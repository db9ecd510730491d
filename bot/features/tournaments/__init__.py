"""Swiss and duplicate tournaments. Beside `store.py`, the files at this level hold the rules."""
