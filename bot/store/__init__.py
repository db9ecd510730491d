"""The database, and the SQL that features share.

Each function takes a `sqlite3.Connection` first, and is run through `Database.write` or `Database.read`.
"""

import hmac
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from sqlite3 import Connection

__all__ = ["Connection", "keyed_hash", "skip_if_damaged"]

log = logging.getLogger(__name__)


def keyed_hash(secret: bytes, purpose: str, discord_id: int) -> bytes:
    """What is kept in place of an erased id: it can be compared with an id, but names nobody."""
    return hmac.digest(secret, f"{purpose}:{discord_id}".encode(), "sha256")


@contextmanager
def skip_if_damaged(db: Connection, what: str) -> Iterator[None]:
    """Skip a block that fails, logging `what` once, so one bad row stops no other. SQLite's errors raise."""
    try:
        yield
    except sqlite3.Error:
        raise
    except Exception as error:
        _log_once(db.execute("PRAGMA database_list").fetchone()[2], what, type(error).__name__)


@cache
def _log_once(database: str, what: str, error_type: str) -> None:
    """Log that a row is damaged. The error's text is left out, as it could quote a seed or a move."""
    log.error("%s could not be loaded (%s) and is left as it is", what, error_type)
