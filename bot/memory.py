"""Settings of the process that keep a busy bot quick and its memory level."""

import ctypes
import gc
import platform

M_MMAP_THRESHOLD = -3
LARGE_BYTES = 128 * 1024


def prepare() -> None:
    """Call it before any game is loaded: what exists now is never collected."""
    # A collection that walked all the imported code each time would delay clicks.
    gc.freeze()
    # Nearly all that a click makes is freed by its own count within a second. Collecting as often as
    # Python does by default found little, and took a tenth of the time. A pass over older objects finds
    # even less, and holds up a crowded bot for over 100 ms.
    gc.set_threshold(5_000, 200, 2)
    if platform.libc_ver()[0] == "glibc":
        # asyncio allocates 256 kB for each read of a socket. Left alone, glibc soon serves those from its
        # heap, which they break up: the process then grows by about 2 MB a minute at 500 tables.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
