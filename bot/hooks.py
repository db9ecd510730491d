"""Where a feature declares its part in what the whole bot does, so that the core needs to know no feature.

A feature's module adds to these as it is imported. Each function runs inside its caller's transaction.
"""

from collections.abc import Callable
from datetime import tzinfo
from sqlite3 import Connection
from typing import TypeVar

F = TypeVar("F")


class Hook(list[F]):
    """The functions that want to hear of one event. `@hook.add` adds one."""

    def add(self, function: F) -> F:
        self.append(function)
        return function


# A person's data.
exports: dict[str, str] = {}  # by its name in the export, a query for the rows of the person `?`
name_tables: dict[str, tuple[str, str]] = {}  # by table that stores names: SQL for a row's server and age
servers_naming: list[str] = []  # queries for any other servers whose posts may name `:user`
before_erasing_person = Hook[Callable[[Connection, int, float], None]]()  # given their id and the time
erase_person = Hook[Callable[[Connection, int, int], None]]()  # given their id and its anonymous replacement

# A server's data. Whatever has a `guild_id`, or a foreign key to such a row, is erased without a hook.
before_erasing_server = Hook[Callable[[Connection, int], None]]()
after_erasing_server = Hook[Callable[[Connection], None]]()

# Other events.
restored = Hook[Callable[[Connection, float], None]]()  # A backup is being restored, at this time.
voided = Hook[Callable[[Connection, int], bool]]()  # given a game's id; True if the feature counted it
exclusion_changing = Hook[Callable[[Connection, int, int, bool], None]]()  # server, member, whether excluded
zone_changed = Hook[Callable[[Connection, int, tzinfo, tzinfo], None]]()  # server, old zone, new zone
