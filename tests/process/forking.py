"""A bot's process that is forked from one with the imports done. They are most of the time of a start."""

import gc
import multiprocessing
import os
import runpy
import sys

import bot.cli.subcommands
import bot.connection  # noqa: F401
from bench.load.process import BotProcess, until
from bot.ui.words import every_language

every_language()
CONTEXT = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
CONTEXT.set_forkserver_preload([__name__])


def _run(command, folder, environment, output):
    gc.freeze()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with output.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")


class Child(CONTEXT.Process):
    """With what the tests use of `asyncio.subprocess.Process`."""

    @property
    def returncode(self):
        return self.exitcode

    async def wait(self):
        await until(lambda: self.exitcode is not None, "the bot to exit")
        return self.exitcode


class ForkedBot(BotProcess):
    """It ends without Python's own shutdown, so a test of a clean exit needs a `BotProcess`."""

    async def spawn(self, *arguments, **settings):
        self._output.touch()
        command = [*self._program, *arguments]
        self._child = Child(
            target=_run, args=(command, self.folder, self._environment(settings), self._output)
        )
        self._child.start()
