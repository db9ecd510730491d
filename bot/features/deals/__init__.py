"""Sets of chosen deals that people play alone, for the daily, challenges and duplicate tournaments."""
