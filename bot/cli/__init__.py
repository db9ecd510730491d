"""The command line. This module imports no other package, so that `verify` runs on a bare Python."""

import argparse
import importlib
import io
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.hosting import HostError
from bot.records import format as record_format
from bot.records.transcript import transcript
from bot.store.files import StoreError

__all__ = ["main"]

VERSION = "All Fives 1.3.0"  # as in pyproject.toml
SUBCOMMANDS = {
    "run": "run the bot on Discord (the default)",
    "demo": "play in your browser, with no token and no network",
    "check": "say what is wrong with the settings, the database or the token",
    "status": "say whether the bot is running and well",
    "backup": "copy the database, even while the bot runs",
    "restore": "put a backup in the database's place",
    "erase": "erase a person or a server for good, while the bot is stopped",
    "rebuild": "work out all totals and ratings afresh from the stored results",
    "verify": "replay a game's record and check its deals",
}


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)  # Some consoles lack some characters.
    try:
        if options.subcommand == "verify":
            _verify(options.file, options.hash)
        elif getattr(importlib.import_module("bot.cli.subcommands"), options.subcommand or "run")(options):
            return 1
    except (HostError, StoreError) as failure:
        print(failure, file=sys.stderr)
        return 1
    except ModuleNotFoundError as missing:
        print(f"This needs {missing.name}. Install it with: pip install -r requirements.txt", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _verify(path: Path, seed_hash: str | None) -> None:
    try:
        with path.open("rb") as file:
            verified = record_format.verify(file.read(record_format.MAX_BYTES + 1), seed_hash)
    except OSError as error:
        raise HostError(f"{path} cannot be read: {error.strerror}.") from None
    except record_format.BadRecord as fault:
        raise HostError(f"{path} does not verify. {fault}") from None
    print(transcript(verified).rstrip())
    shown = "It matches the hash given." if seed_hash else "Compare its hash with the one on the table."
    print(f"\nThe record is sound. {shown}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="A Discord bot that hosts the card game All Fives.")
    parser.add_argument("--version", action="version", version=VERSION)
    subcommands = parser.add_subparsers(title="subcommands", metavar="SUBCOMMAND", dest="subcommand")
    added = {name: subcommands.add_parser(name, help=t, description=t) for name, t in SUBCOMMANDS.items()}
    added["demo"].add_argument("--port", type=_port, help="the port on 127.0.0.1 (default: any free one)")
    added["demo"].add_argument("--no-browser", action="store_true", help="only print the address")
    added["check"].add_argument(
        "--channel", type=_discord_id, metavar="ID", help="also post each kind of screen there, and remove it"
    )
    whom = added["erase"].add_mutually_exclusive_group(required=True)
    whom.add_argument("--user", type=_discord_id, metavar="ID", help="a person, in every server")
    whom.add_argument("--server", type=_discord_id, metavar="ID", help="a server, with all its games")
    added["restore"].add_argument("file", type=Path, metavar="FILE", help="a backup")
    added["backup"].add_argument("file", type=Path, metavar="FILE", help="a new file to write")
    added["verify"].add_argument("file", type=Path, metavar="FILE", help="a file from /fives record")
    added["verify"].add_argument("--hash", type=_hash, metavar="HEX", help="the hash that the table showed")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("must be a number from 1 to 65535")
    return int(text)


def _discord_id(text: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,19}", text) and 0 < int(text) < 2**63):
        raise argparse.ArgumentTypeError("must be the number that Copy ID gives in Discord")
    return int(text)


def _hash(text: str) -> str:
    digits = "".join(text.split()).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise argparse.ArgumentTypeError("must be the 64 hexadecimal digits of the seed's hash")
    return digits
