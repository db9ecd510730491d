"""What the subcommands share."""

import os
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from bot.store.files import explained, give_to_owner

if TYPE_CHECKING:
    from bot.settings import Settings

ENV_FILE = Path(".env")
LOCK_SECONDS = 0.5  # `is_in_use` holds the lock for a moment, which must not turn a starting bot away.


class CommandFailed(Exception):
    """Something that the host can put right. Its text says how."""


def version() -> str:
    """A checkout has it in pyproject.toml, and an installed copy in its metadata."""
    try:
        project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
        return f"All Fives {project['version']}"
    except (OSError, KeyError):
        return f"All Fives {next((found.version for found in metadata.distributions(name='all-fives')), '?')}"


def read_settings() -> "Settings":
    """The environment wins over `.env`, unless its value is empty."""
    from bot.settings import Settings, SettingsError, misspellings, read_env_file

    try:
        env = read_env_file(ENV_FILE) | {name: value for name, value in os.environ.items() if value}
        for warning in misspellings(env):
            print(warning, file=sys.stderr)
        return Settings.from_env(env)
    except SettingsError as problem:
        raise CommandFailed(problem) from None


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system lets go of the lock when the process dies, so a crash leaves nothing to clean up."""
    import filelock

    with explained(database):
        database = database.resolve()
        for folder in reversed(database.parents):
            if not folder.is_dir():
                folder.mkdir(exist_ok=True)
                give_to_owner(folder, folder.parent)
        lock = filelock.FileLock(f"{database}.lock", timeout=LOCK_SECONDS)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise CommandFailed(
                f"Another All Fives process is already using {database}. Stop that one first."
            ) from None
        give_to_owner(Path(lock.lock_file), database)
    try:
        yield
    finally:
        lock.release()


def is_in_use(database: Path) -> bool:
    import filelock

    with explained(database):
        lock = Path(f"{database.resolve()}.lock")
        try:
            if lock.exists():
                with filelock.FileLock(lock, blocking=False):
                    pass
        except filelock.Timeout:
            return True
    return False
