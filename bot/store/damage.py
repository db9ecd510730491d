"""Keeps one row that cannot be read from stopping the work on all the others."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

log = logging.getLogger(__name__)


@contextmanager
def skip_if_damaged(db: sqlite3.Connection, what: str) -> Iterator[None]:
    """If the block fails on what it reads, `what` is logged once and skipped. SQLite's own errors pass."""
    try:
        yield
    except sqlite3.Error:
        raise
    except Exception as error:
        _log_once(db.execute("PRAGMA database_list").fetchone()[2], what, type(error).__name__)


@cache
def _log_once(database: str, what: str, error_type: str) -> None:
    """Only the error's type is logged: its text could quote a damaged seed or move."""
    log.error("%s could not be loaded (%s) and is left as it is", what, error_type)
