"""How a running bot is doing: its status file, and its hourly line in the log."""

import json
import re
import shutil
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import aiohttp
import discord

from bot.engine.cards import MOVES
from bot.hosting import backups
from bot.settings import Settings
from bot.store import games
from bot.store.database import Database
from bot.store.files import StoreError, count_open_games, explained

PULSE_SECONDS = 10
SILENT_SECONDS = 60
LONGEST_BACKLOG = 120  # seconds
LEAST_FREE_BYTES = 50_000_000
_ANSWER = re.compile(r"/interactions/(\d+)/")


class Pulse(NamedTuple):
    at: float
    shards: int
    connected: int
    backlog: float  # seconds
    backup_fault: str | None


class Finding(NamedTuple):
    subject: str
    text: str
    well: bool = True


def pulse_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")


def write_pulse(database: Path, pulse: Pulse) -> None:
    partial = Path(f"{pulse_file(database)}.partial")
    partial.write_text(json.dumps(pulse._asdict()))
    partial.replace(pulse_file(database))


def _read_pulse(database: Path) -> Pulse | None:
    try:
        return Pulse(**json.loads(pulse_file(database).read_text()))
    except (OSError, ValueError, TypeError):
        return None


def findings(settings: Settings, in_use: bool, now: float) -> list[Finding]:
    """`in_use`: some process holds the database. Without one, a pulse is only what a crash left behind."""
    pulse = _read_pulse(settings.database) if in_use else None
    with explained(settings.database):
        return [
            *(
                _running(pulse, now)
                if pulse
                else [Finding("Bot", "starting" if in_use else "not running", False)]
            ),
            _games(settings.database),
            _backup(settings, pulse.backup_fault if pulse else None),
            _disk(settings.database),
        ]


def _running(pulse: Pulse, now: float) -> list[Finding]:
    if now - pulse.at > SILENT_SECONDS:
        return [Finding("Bot", f"running, but silent for {now - pulse.at:.0f} s", False)]
    shards = f" on {pulse.connected} of {pulse.shards} shards" if pulse.shards > 1 else ""
    link = f"connected{shards}" if pulse.connected else "not connected"
    return [
        Finding("Bot", f"running, {link}", pulse.connected == pulse.shards),
        Finding("Request backlog", f"{pulse.backlog:.1f} s", pulse.backlog <= LONGEST_BACKLOG),
    ]


def _games(database: Path) -> Finding:
    try:
        return Finding("Open games", str(count_open_games(database)))
    except StoreError as problem:
        return Finding("Open games", str(problem), False)


def _backup(settings: Settings, fault: str | None) -> Finding:
    text = "none"
    if taken := backups.daily(settings.database):
        when = datetime.fromtimestamp(taken[-1].stat().st_mtime, settings.timezone)
        text = f"{when:%Y-%m-%d %H:%M %Z}, {taken[-1]}"
    if fault:
        return Finding("Last backup", f"{text}. Today's failed: {fault}", False)
    return Finding("Last backup", text if settings.backups else f"{text}. Daily backups are off")


def _disk(database: Path) -> Finding:
    free = shutil.disk_usage(next(folder for folder in database.resolve().parents if folder.exists())).free
    return Finding("Free space", f"{free / 1e6:,.0f} MB", free >= LEAST_FREE_BYTES)


class Summary:
    """`answered` sees every request, and so also the refusals that discord.py retries by itself."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now
        self._since, self._refused, self._worst = now(), 0, 0.0

    async def line(self) -> str:
        """What has happened since the last."""
        now = self._now()
        ended, entries = await self._database.read(games.activity, self._since)
        still_open = len(await self._database.read(games.open_ids))
        moves = sum(count for entry, count in entries.items() if entry in MOVES)
        line = (
            f"In {(now - self._since) / 60:.0f} min: games ended {ended}, open {still_open}, moves {moves}, "
            f"refusals by Discord {self._refused}, worst delay {self._worst:.2f} s"
        )
        self._since, self._refused, self._worst = now, 0, 0.0
        return line

    async def answered(self, response: aiohttp.ClientResponse) -> None:
        self._refused += response.status >= 400
        if answer := _ANSWER.search(response.url.raw_path):
            clicked = discord.utils.snowflake_time(int(answer[1])).timestamp()
            self._worst = max(self._worst, self._now() - clicked)
