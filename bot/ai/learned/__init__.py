"""A policy learned by self-play, and trials played out by it. Two players and the standard rules only.

This package needs numpy, which the bot's main process must not load: import it where it is used.
"""

import os

# The matrices are small, so more threads would only take a core from the bot. Read when numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
