"""A second process for thinking. In a thread, a search would hold the GIL and slow every click."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")


class Unavailable(Exception):
    """The job failed, or its process died."""


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)

    def follow_parent() -> None:
        # After kill -9 nobody is left to stop this process.
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


class Worker:
    """Runs jobs one at a time and in order, in a process that it starts when first needed.

    No job has a time limit: each search counts its work, so it ends, however busy the machine is.
    """

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        # Starting a process blocks, so even handing over a job is done off the event loop.
        self._queue = ThreadPoolExecutor(1, "worker")

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises Unavailable."""
        return await asyncio.get_running_loop().run_in_executor(
            self._queue, self._wait_for, partial(job, *args, **kwargs)
        )

    def _wait_for(self, job: Callable[[], T]) -> T:
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        try:
            return self._pool.submit(job).result()
        except Exception as error:
            # Only the type: the text of an error in a search could name a card.
            log.warning("A search failed with %s", type(error).__name__)
            if isinstance(error, BrokenExecutor):
                self._pool = None
            raise Unavailable from None

    async def close(self) -> None:
        """Drop the jobs that are waiting, let the one under way finish, and end the process."""
        await asyncio.to_thread(self._queue.shutdown, cancel_futures=True)
        if self._pool is not None:
            await asyncio.to_thread(self._pool.shutdown)
