"""Changes to a stopped bot's database. They name few columns, so that they suit any release's schema."""

import contextlib
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bench.load.players import Table
from bench.standin import payloads
from bench.standin.world import World


@contextlib.contextmanager
def _writing(database: Path) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        db.row_factory = sqlite3.Row
        yield db


def _has(db: sqlite3.Connection, table: str, column: str) -> bool:
    return bool(db.execute("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", (table, column)).fetchone())


def turn_pictures_off(database: Path) -> None:
    with _writing(database) as db:
        if _has(db, "people", "pictures"):
            db.execute("UPDATE people SET pictures = 0")


def age_messages(database: Path, seconds: float) -> None:
    with _writing(database) as db:
        if _has(db, "messages", "posted_at"):
            db.execute("UPDATE messages SET posted_at = posted_at - ?", (seconds,))


def copy_games(world: World, database: Path, pairs: Iterable[tuple[Table, Table]]) -> None:
    """Give each second table the game of the first, with its messages, as it stands."""
    with _writing(database) as db:
        for original, copy in pairs:
            _copy(world, db, original, copy)


def _copy(world: World, db: sqlite3.Connection, original: Table, copy: Table) -> None:
    assert original.game is not None
    assert copy.channel.guild is not None
    people = {old.id: new for old, new in zip(original.people, copy.people, strict=True)}
    channels = {old.dm.id: people[old.id].dm for old in original.people} | {original.channel.id: copy.channel}

    def rows(table: str, column: str = "game_id", value: object = original.game) -> list[sqlite3.Row]:
        return db.execute(f"SELECT * FROM {table} WHERE {column} = ?", (value,)).fetchall()

    def insert(table: str, row: sqlite3.Row, **changes: Any) -> int | None:
        values = [changes.get(column, value) for column, value in dict(row).items()]
        return db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values).lastrowid

    (row,) = rows("games", "id")
    place = {"guild_id": copy.channel.guild.id, "channel_id": copy.channel.id}
    game = insert("games", row, id=None, host_id=people[row["host_id"]].id, **place)
    copy.game = str(game)
    for row in rows("log"):
        insert("log", row, game_id=game)
    for row in rows("seats"):
        if (person := people.get(row["user_id"])) is None:
            insert("seats", row, game_id=game)
            continue
        name = payloads.user(person.id)["username"]
        insert("seats", row, game_id=game, user_id=person.id, name=name, username=name)
        for kept in rows("people", "user_id", row["user_id"]):
            insert("people", kept, user_id=person.id, dm_channel_id=person.dm.id)
    for row in rows("messages"):
        channel, message_id = channels.get(row["channel_id"]), None
        if channel and (message := world.channels[row["channel_id"]].messages.get(row["message_id"])):
            parts = re.sub(rf'("af:\w+:){original.game}\b', rf"\g<1>{game}", json.dumps(message.components))
            body = {"content": message.content, "flags": message.flags, "files": message.files}
            message_id = world.post(channel, body | {"components": json.loads(parts)}).id
        insert("messages", row, game_id=game, channel_id=channel and channel.id, message_id=message_id)
