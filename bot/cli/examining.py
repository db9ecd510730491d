"""The subcommands that say what is wrong."""

import argparse
import asyncio
import os
import time
from collections.abc import Callable
from pathlib import Path

from bot.cli.common import is_in_use, read_settings, version
from bot.store.files import StoreError, examine, explained


def status(options: argparse.Namespace) -> int:
    from bot.hosting.status import findings

    settings = read_settings()
    found = findings(settings, is_in_use(settings.database), time.time())
    print(version())
    for finding in found:
        print(f"{finding.subject}: {finding.text}{'' if finding.well else ' (!)'}")
    return 0 if all(finding.well for finding in found) else 1


def check(options: argparse.Namespace) -> int:
    from bot import connection

    settings, code = read_settings(), 0
    print("Settings: ok")
    examinations: dict[str, Callable[[], str]] = {
        "Database": lambda: _examine_database(settings.database),
        "Token": lambda: asyncio.run(connection.examine_token(settings)),
    }
    if options.channel:
        examinations["Channel"] = lambda: asyncio.run(connection.examine_channel(settings, options.channel))
    for subject, examination in examinations.items():
        try:
            print(f"{subject}: ok, {examination()}")
        except (StoreError, connection.CannotConnect) as problem:
            print(f"{subject}: {problem}")
            code = 1
    return code


def _examine_database(path: Path) -> str:
    verdict = examine(path)
    with explained(path):
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if not folder.is_dir() or not all(os.access(p, os.W_OK) for p in (folder, path) if p.exists()):
            raise StoreError(f"{path} cannot be written. Change its permissions, or ALLFIVES_DATABASE.")
    return verdict
