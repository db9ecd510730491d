"""Runs searches in other processes. In one of the bot's threads, a search would slow every click."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from bot.tables.refusal import Refusal, Why

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
QUIET_SECONDS = 300  # A process with no job for this long is ended, to give its memory back.
Answer = tuple[str | None, Any]  # the name of an error, or else None and the result


class Unavailable(Refusal):
    """The job failed, or its process died. Whoever asked for it is told to try again."""

    def __init__(self) -> None:
        super().__init__(Why.THINKER_BUSY)


class _Process:
    """A child process that runs each job in a thread. `multiprocessing` would add a second process."""

    def __init__(self) -> None:
        self.users: set[Worker] = set()
        self._waiting: dict[int, SimpleQueue[Answer]] = {}
        self.child = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("worker_process.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._writing = threading.Lock()
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def call(self, job: Callable[[], object]) -> Answer:
        """Send a job to the child process, and block until its answer comes."""
        answer = SimpleQueue[Answer]()
        self._waiting[id(answer)] = answer
        assert self.child.stdin
        with self._writing:
            self.child.stdin.write(pickle.dumps((id(answer), job)))
            self.child.stdin.flush()
        return answer.get()

    def _read(self) -> None:
        assert self.child.stdout
        with suppress(Exception), self.child:  # At the end, this closes the pipes and waits for the child.
            while True:
                number, error, result = pickle.load(self.child.stdout)
                self._waiting.pop(number).put((error, result))
        for answer in [*self._waiting.values()]:
            answer.put(("the end of its process", None))


_processes: dict[str, _Process] = {}


class Worker:
    """Runs jobs one at a time and in order. Workers that name the same process share it, and its time.

    No job has a time limit: each search counts its work, so it ends, however busy the machine is.
    """

    def __init__(self, process: str = "shared") -> None:
        self._name, self._closed = process, False
        self._turn, self._thread = asyncio.Lock(), ThreadPoolExecutor(1, "worker")
        self._quiet: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job` in the worker's process and return its result. Raises Unavailable if it fails."""
        loop = asyncio.get_running_loop()
        result: T
        async with self._turn:
            if self._closed:
                raise Unavailable
            try:
                error, result = await loop.run_in_executor(
                    self._thread, self._join().call, partial(job, *args, **kwargs)
                )
            except (OSError, ValueError) as broken:  # The process did not start, or its pipe is closed.
                error = type(broken).__name__
            finally:
                self._quiet = loop.call_later(QUIET_SECONDS, self._leave)
        if error:
            log.warning("A search failed with %s", error)
            raise Unavailable
        return result

    async def close(self) -> None:
        """Refuse waiting jobs, and kill the process, even in mid-search, if no other worker uses it."""
        self._closed = True
        if ended := self._leave():
            await asyncio.to_thread(ended.reader.join)

    def _join(self) -> _Process:
        if self._quiet:
            self._quiet.cancel()
        process = _processes.get(self._name)
        if process is None or process.child.returncode is not None:
            process = _processes[self._name] = _Process()
        process.users.add(self)
        return process

    def _leave(self) -> _Process | None:
        """Stop using the process. If no other worker does, it is ended and returned."""
        if process := _processes.get(self._name):
            process.users.discard(self)
            if not process.users:
                process.child.kill()
                return _processes.pop(self._name)
        return None
