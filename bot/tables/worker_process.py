"""The program of a search process: it reads pickled jobs from its input, and writes their answers.

It imports nothing of the bot, so it holds in memory only what its jobs need.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable

_writing = threading.Lock()


def _answer(number: int, job: Callable[[], object]) -> None:
    try:
        answer = pickle.dumps((number, None, job()))
    except Exception as error:  # Only its type goes back, as its text could name a card.
        answer = pickle.dumps((number, type(error).__name__, None))
    with _writing:
        sys.stdout.buffer.write(answer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setswitchinterval(0.0005)  # Otherwise a new job's imports would crawl while another searches.
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        while True:
            threading.Thread(target=_answer, args=pickle.load(sys.stdin.buffer)).start()
    except (EOFError, pickle.UnpicklingError):  # The bot has died.
        os._exit(0)
