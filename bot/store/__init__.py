"""Every line of SQL.

Each function takes a `sqlite3.Connection` first, and is run through `Database.write` or `Database.read`.
"""

from sqlite3 import Connection

__all__ = ["Connection"]
