"""A second process for thinking. In a thread, a search would hold the GIL and slow every click."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
START_SECONDS = 15  # more for the first job, which waits for the process to start


class Unavailable(Exception):
    """The worker is too busy, took too long or failed."""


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
    """Starts its process when first needed, holds at most `queue` jobs and gives each `seconds`."""

    def __init__(self, queue: int, seconds: float) -> None:
        self._queue, self._seconds = queue, seconds
        self._jobs = 0
        self._pool: ProcessPoolExecutor | None = None
        self._warm: ProcessPoolExecutor | None = None  # the pool, once it has finished a job
        # Starting a process blocks, so even handing over a job is done off the event loop.
        self._waiters = ThreadPoolExecutor(queue, "worker")

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._jobs >= self._queue:
            raise Unavailable
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        pool, seconds = self._pool, self._seconds + START_SECONDS * (self._warm is not self._pool)

        def wait() -> T:
            future = pool.submit(job, *args, **kwargs)
            try:
                return future.result(seconds)
            finally:
                future.cancel()

        self._jobs += 1
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._waiters, wait)
            self._warm = pool
            return result
        except TimeoutError:
            raise Unavailable from None
        except Exception as error:
            # Only the type: the text of an error in a search could name a card.
            log.warning("A search failed with %s", type(error).__name__)
            if isinstance(error, BrokenExecutor) and self._pool is pool:
                self._pool = None
            raise Unavailable from None
        finally:
            self._jobs -= 1

    async def close(self) -> None:
        self._waiters.shutdown(wait=False, cancel_futures=True)
        pool, self._pool = self._pool, None
        if pool is not None:
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)
