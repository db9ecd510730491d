"""A bot as a real child process, pointed at a stand-in."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

import psutil

from bench.standin import StandIn

ROOT = Path(__file__).resolve().parents[2]
ALL_FIVES = (str(ROOT / "bot.py"),)
BARE = (str(ROOT / "bench" / "load" / "bare.py"),)
PLAIN = ("-m", "bench.load.plain")
PATIENCE = 60.0
# An installed bot has its bytecode cached, so a start that compiled everything would not be typical.
NOT_INHERITED = ("ALLFIVES_", "DISCORD_", "PYTHONDONTWRITEBYTECODE")


class BotFailed(Exception):
    """The bot did not do something without which a run cannot go on."""


async def until(condition: Callable[[], object], what: str, patience: float = PATIENCE) -> None:
    """Poll for `condition`. `what` completes "gave up waiting for"."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + patience
    while not condition():
        if loop.time() > deadline:
            raise BotFailed(f"gave up waiting for {what}")
        await asyncio.sleep(0.01)


def machine_cpu() -> float:
    """The CPU seconds that every program has used, with those that a virtual machine's host took away."""
    times = psutil.cpu_times()
    return times.user + times.system + sum(float(getattr(times, name, 0.0)) for name in ("nice", "steal"))


class BotProcess:
    """Runs in `folder`, which keeps its database and its output from one start to the next."""

    def __init__(self, stand_in: StandIn, folder: Path, program: tuple[str, ...] = ALL_FIVES) -> None:
        self.database = folder / "allfives.db"
        self._stand_in, self.folder, self._program = stand_in, folder, program
        self._output = folder / "output.log"
        self._child: asyncio.subprocess.Process | None = None

    @property
    def child(self) -> asyncio.subprocess.Process:
        if self._child is None:
            raise RuntimeError("the bot has not been started")
        return self._child

    @property
    def output(self) -> str:
        return self._output.read_text(encoding="utf-8", errors="replace")

    async def spawn(self, *arguments: str, **settings: str | None) -> None:
        """Start it. A setting of None is left unset."""
        with self._output.open("ab") as output:
            self._child = await asyncio.create_subprocess_exec(
                sys.executable,
                *self._program,
                *arguments,
                cwd=self.folder,
                env=self._environment(settings),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    async def start(self, **settings: str | None) -> None:
        """Start it, and wait until it has identified itself to the gateway."""
        gateway = self._stand_in.gateway
        before = gateway.identifies
        await self.spawn(**settings)
        await until(lambda: gateway.identifies > before or self.child.returncode is not None, "a login")
        if self.child.returncode is not None:
            raise BotFailed(f"the bot exited with {self.child.returncode}:\n{self.output[-2000:]}")

    async def exit_code(self) -> int:
        await until(lambda: self.child.returncode is not None, "the bot to exit")
        return await self.child.wait()

    async def stop(self) -> int:
        self.child.terminate()
        return await self.exit_code()

    async def kill(self) -> None:
        """End it and its workers at once, if it is running."""
        if self._child is None or self._child.returncode is not None:
            return
        for process in self.tree():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        await self._child.wait()

    async def throttle(self, share: float) -> None:
        """Until cancelled, let it run for only `share` of each tenth of a second, as a CPU quota does."""
        process = psutil.Process(self.child.pid)
        while True:
            await asyncio.sleep(0.1 * share)
            process.suspend()
            try:
                await asyncio.sleep(0.1 * (1 - share))
            finally:
                process.resume()

    def tree(self) -> list[psutil.Process]:
        """The process, then its descendants."""
        try:
            process = psutil.Process(self.child.pid)
            return [process, *process.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def usage(self) -> tuple[float, float]:
        """Resident megabytes and CPU seconds, summed over the tree."""
        megabytes = seconds = 0.0
        for process in self.tree():
            with contextlib.suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
                megabytes += process.memory_info().rss / 1e6
        return megabytes, seconds

    def _environment(self, settings: Mapping[str, str | None]) -> dict[str, str]:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(NOT_INHERITED)}
        chosen = {
            "DISCORD_TOKEN": self._stand_in.token,
            "ALLFIVES_DATABASE": str(self.database),
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            **settings,
        }
        # Without this setting the bot would call Discord itself, so it can be changed but never unset.
        chosen["ALLFIVES_STAND_IN"] = settings.get("ALLFIVES_STAND_IN") or self._stand_in.url
        return inherited | {name: value for name, value in chosen.items() if value is not None}
