"""The host's settings, from the environment and `.env`."""

from __future__ import annotations

import codecs
import difflib
import io
import ipaddress
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

__all__ = ["Settings", "SettingsError"]

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
NAMES = (
    "DISCORD_TOKEN",
    "ALLFIVES_DATABASE",
    "ALLFIVES_COMPUTER_PAUSE",
    "ALLFIVES_LOG_LEVEL",
    "ALLFIVES_REQUESTS_PER_SECOND",
    "ALLFIVES_STAND_IN",
)
_FILE_NAMES = sys.getfilesystemencoding()
_QUOTES = ('""', "''", "“”", "‘’")


class SettingsError(ValueError):
    """Names the setting at fault, and never quotes its value: a token may have been pasted anywhere."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    database: Path = Path("data/allfives.db")
    computer_pause: float = 1.0
    log_level: str = "INFO"
    requests_per_second: float = 50
    stand_in: str | None = None

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> Settings:
        """An empty value means the default. Raises SettingsError."""
        given = {name: text for name in NAMES if (text := _unquoted(env.get(name) or ""))}
        default = cls()
        level = given.get("ALLFIVES_LOG_LEVEL", default.log_level).upper()
        if level not in LOG_LEVELS:
            raise SettingsError(f"ALLFIVES_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
        database = given.get("ALLFIVES_DATABASE", str(default.database))
        if not database.isprintable() or os.fsdecode(database.encode(_FILE_NAMES, "replace")) != database:
            raise SettingsError("ALLFIVES_DATABASE holds a character that cannot be part of a file's name.")
        return cls(
            token=_token(given.get("DISCORD_TOKEN")),
            database=Path(database).expanduser(),
            computer_pause=_number(given, "ALLFIVES_COMPUTER_PAUSE", default.computer_pause, 0, 30),
            log_level=level,
            requests_per_second=_number(
                given, "ALLFIVES_REQUESTS_PER_SECOND", default.requests_per_second, 1, 100_000
            ),
            stand_in=_loopback(given.get("ALLFIVES_STAND_IN")),
        )


def read_env_file(path: Path) -> dict[str, str]:
    """The settings in a `.env`, however an editor saved it. Empty if there is no such file."""
    try:
        text = _decoded(path.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    # Backslashes are hidden from the parser, so that "C:\new" in quotes stays a Windows path.
    found = {}
    for line in parse_stream(io.StringIO(text.replace("\\", "\ue000"), newline=None)):
        if line.error or (line.key and line.value is None):
            skipped = line.original.string[: -len(line.original.string.lstrip())].count("\n")
            raise SettingsError(f"Line {line.original.line + skipped} of {path} should read NAME=value.")
        if line.key and line.value is not None:
            found[line.key.upper()] = line.value.replace("\ue000", "\\")
    return found


def misspellings(env: Mapping[str, str]) -> list[str]:
    """A line for each name that looks like a setting but is none."""
    return [
        f"{name[:40]} is not a setting. Did you mean {difflib.get_close_matches(name, NAMES, 1, 0)[0]}?"
        for name in env
        if name not in NAMES
        and (name.startswith("ALLFIVES_") or difflib.get_close_matches(name, NAMES, 1, 0.9))
    ]


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _unquoted(text: str) -> str:
    """Windows' `set` and Docker's `--env-file` keep the quotes, and word processors curl them."""
    text = text.strip().strip("\u200b\ufeff")
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in _QUOTES else text


def _token(text: str | None) -> str | None:
    token = text and text.removeprefix("Bot ").strip()
    if token and not re.fullmatch(r"[!-~]+", token):
        raise SettingsError("DISCORD_TOKEN holds a space or a character that no token has. Copy it again.")
    return token


def _number(given: Mapping[str, str], name: str, default: float, least: float, most: float) -> float:
    text = given.get(name, str(default))
    # A decimal comma is read, but not one that might be marking thousands.
    if (
        re.fullmatch(r"\d*\.?\d+|\d+,\d\d?", text)
        and least <= (number := float(text.replace(",", "."))) <= most
    ):
        return number
    raise SettingsError(f"{name} must be a number from {least:g} to {most:g}.")


def _loopback(url: str | None) -> str | None:
    """The token is sent there in the clear, so it must not leave this computer."""
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        if parts.scheme == "http" and parts.port and ipaddress.ip_address(parts.hostname or "").is_loopback:
            return f"http://{parts.netloc.rpartition('@')[2]}"
    except ValueError:
        pass
    raise SettingsError("ALLFIVES_STAND_IN must be a loopback address, such as http://127.0.0.1:8080.")
