"""The host's settings, from the environment and `.env`."""

import difflib
import io
import ipaddress
import os
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Self, get_args
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from dotenv import set_key
from dotenv.parser import parse_stream

from bot.hosting import HostError

__all__ = ["Settings", "SettingsError"]

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
MAX_ENV_BYTES = 64_000
_UTC = ZoneInfo("UTC")
_QUOTES = ('""', "''", "“”", "‘’")


class SettingsError(HostError, ValueError):
    """A bad setting. The message names it but never quotes its value, which could be a misplaced token."""


def _token(name: str, text: str) -> str:
    if re.fullmatch(r"[!-~]+", token := text.removeprefix("Bot ").strip()):
        return token
    raise SettingsError(f"{name} holds a space or a character that no token has. Copy it again.")


def _file(name: str, text: str) -> Path:
    if text.isprintable() and os.fsdecode(text.encode(sys.getfilesystemencoding(), "replace")) == text:
        return Path(text).expanduser()
    raise SettingsError(f"{name} holds a character that cannot be part of a file's name.")


def _level(name: str, text: str) -> str:
    if text.upper() in LOG_LEVELS:
        return text.upper()
    raise SettingsError(f"{name} must be one of {', '.join(LOG_LEVELS)}.")


def _number(least: float, most: float) -> Callable[[str, str], float]:
    def read(name: str, text: str) -> float:
        text = re.sub(r"(?<=\d),(?=\d\d?$)", ".", text)  # A decimal comma, unless it might mark thousands.
        if re.fullmatch(r"\d*\.?\d+", text) and least <= float(text) <= most:
            return float(text)
        raise SettingsError(f"{name} must be a number from {least:g} to {most:g}.")

    return read


def _count(name: str, text: str) -> int:
    if re.fullmatch(r"[0-9]{1,3}", text):
        return int(text)
    raise SettingsError(f"{name} must be a whole number from 0 to 999.")


def _zone(name: str, text: str) -> ZoneInfo:
    if known := {key.lower(): key for key in available_timezones()}.get(text.lower().replace(" ", "_")):
        return ZoneInfo(known)
    raise SettingsError(f"{name} must be the IANA name of a time zone, such as Europe/Dublin.")


def _loopback(name: str, text: str) -> str:
    """Read a URL, which must be a loopback one because the token is sent to it unencrypted."""
    with suppress(ValueError):
        url = urlsplit(text)
        if url.scheme == "http" and url.port and ipaddress.ip_address(url.hostname or "").is_loopback:
            return f"http://{url.netloc.rpartition('@')[2]}"
    raise SettingsError(f"{name} must be a loopback address, such as http://127.0.0.1:8080.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The host's settings. Each field is annotated with its environment variable and its parser."""

    token: Annotated[str | None, "DISCORD_TOKEN", _token] = field(default=None, repr=False)
    database: Annotated[Path, "ALLFIVES_DATABASE", _file] = Path("data/allfives.db")
    backups: Annotated[int, "ALLFIVES_BACKUPS", _count] = 7
    computer_pause: Annotated[float, "ALLFIVES_COMPUTER_PAUSE", _number(0, 30)] = 1.0
    timezone: Annotated[ZoneInfo, "ALLFIVES_TIMEZONE", _zone] = _UTC
    log_level: Annotated[str, "ALLFIVES_LOG_LEVEL", _level] = "INFO"
    requests_per_second: Annotated[float, "ALLFIVES_REQUESTS_PER_SECOND", _number(1, 100_000)] = 50.0
    stand_in: Annotated[str | None, "ALLFIVES_STAND_IN", _loopback] = None

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> Self:
        """Read the settings from `env`. An empty value means the default. Raises SettingsError."""
        values = {}
        for each in fields(cls):
            _, name, read = get_args(each.type)
            if text := _unquoted(env.get(name) or ""):
                values[each.name] = read(name, text)
        return cls(**values)


NAMES = tuple(get_args(each.type)[1] for each in fields(Settings))


def read_env_file(path: Path) -> dict[str, str]:
    """The settings in a `.env`, or none if there is no such file. Raises SettingsError."""
    try:
        if path.stat().st_size > MAX_ENV_BYTES:
            raise SettingsError(f"{path} is over 64 kB, which is too large for a file of settings.")
        text = path.read_text("utf-8-sig", errors="replace")
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    if "\ufffd" in text or "\0" in text:  # UTF-16 can pass for UTF-8 that is full of zeros.
        raise SettingsError(f"{path} is not UTF-8 text, or part of it is not. Save it again as UTF-8.")
    found = {}
    # `dotenv_values` would skip a line that it cannot parse, and so lose a setting in silence.
    for name, value, (source, start), unreadable in parse_stream(io.StringIO(text)):
        line = start + source.removesuffix(source.lstrip()).count("\n")  # `source` includes blank lines.
        if unreadable or (name and value is None):
            raise SettingsError(f"Line {line} of {path} should read NAME=value.")
        if name and value is not None:
            if name.upper() in NAMES and value.count("\\") != source.count("\\"):
                raise SettingsError(f"Line {line} of {path} would lose a backslash. Write / in its place.")
            found[name.upper()] = value
    return found


def save_token(path: Path, token: str) -> None:
    """Put the token in a `.env` that only its owner can read. The file's other lines are kept."""
    try:
        path.touch()
        path.chmod(0o600)
        set_key(path, "DISCORD_TOKEN", token, quote_mode="never", follow_symlinks=True)
    except OSError as error:
        raise HostError(f"The token cannot be saved in {path}: {error.strerror}.") from None


def misspellings(env: Mapping[str, str]) -> list[str]:
    """A warning for each name in `env` that looks like a misspelt setting."""
    return [
        f"{name[:40]} is not a setting. Did you mean {difflib.get_close_matches(name, NAMES, 1, 0)[0]}?"
        for name in env
        if name not in NAMES
        and (name.startswith("ALLFIVES_") or difflib.get_close_matches(name, NAMES, 1, 0.9))
    ]


def _unquoted(text: str) -> str:
    """Strip quotes, which Windows' `set` and Docker's `--env-file` keep, and word processors curl."""
    text = text.strip().strip("\u200b\ufeff")
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in _QUOTES else text
