"""Each server's settings: its defaults, its season, its time zone and its club."""

import json
from dataclasses import asdict, replace
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from sqlite3 import Connection
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot import hooks
from bot.engine import Rules
from bot.store import skip_if_damaged


class ServerSettings(NamedTuple):
    rules: Rules = Rules()
    clock: str = "live"
    season: int = 1
    language: str = ""  # if one was chosen
    locale: str = "en"  # the language that the server has on Discord
    timezone: str = ""  # a name that `zone_of` reads; empty for the host's
    podium_by: str = "points"  # what its season's podium ranks


DEFAULTS = ServerSettings()
_COLUMNS = ", ".join(ServerSettings._fields)


@lru_cache(maxsize=256)
def rules_to_text(rules: Rules) -> str:
    return json.dumps(asdict(rules))


def rules_from_text(text: str) -> Rules:
    return Rules(**json.loads(text))


def settings(db: Connection, guild_id: int) -> ServerSettings:
    row = db.execute(f"SELECT {_COLUMNS} FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    if row is None:
        return DEFAULTS
    rules = DEFAULTS.rules
    with skip_if_damaged(db, f"The rules of server {guild_id}"):
        rules = rules_from_text(row[0])
    return ServerSettings(rules, *row[1:])


def has_own_rules(db: Connection, guild_id: int) -> bool:
    """Whether a moderator has chosen the server's rules, even if they chose the standard ones."""
    query = "SELECT 1 FROM servers WHERE guild_id = ? AND rules != '{}'"
    return db.execute(query, (guild_id,)).fetchone() is not None


def with_a_language(db: Connection) -> dict[int, ServerSettings]:
    rows = db.execute("SELECT guild_id FROM servers WHERE language != '' OR locale != 'en'").fetchall()
    return {guild_id: settings(db, guild_id) for (guild_id,) in rows}


def zone_of(name: str) -> tzinfo:
    """The zone with this stored name: an IANA name, or a fixed offset such as `UTC+02:00`.

    `str(zone)` gives the name back.
    """
    if name.startswith(("UTC+", "UTC-")):
        return datetime.strptime(name, "UTC%z").tzinfo or UTC
    return ZoneInfo(name)


def zone(db: Connection, guild_id: int, hosts: tzinfo) -> tzinfo:
    """The server's own time zone, or else the host's."""
    with skip_if_damaged(db, f"The time zone of server {guild_id}"):
        if name := settings(db, guild_id).timezone:
            return zone_of(name)
    return hosts


def choose(db: Connection, guild_id: int, /, **changes: Any) -> ServerSettings:
    """Store these columns and no others, so that `rules` stays unset until a moderator chooses some."""
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))
    for column, value in changes.items():
        db.execute(f"UPDATE servers SET {column} = ? WHERE guild_id = ?", (value, guild_id))
    return settings(db, guild_id)


def set_language(db: Connection, /, guild_id: int, **changes: Any) -> ServerSettings:
    db.execute("UPDATE games SET shown_due_at = NULL WHERE guild_id = ? AND ending IS NULL", (guild_id,))
    return choose(db, guild_id, **changes)


def change(db: Connection, guild_id: int, rules: dict[str, Any], clock: str | None = None) -> ServerSettings:
    """Change only the named fields, so that two open panels do not undo each other."""
    old = settings(db, guild_id)
    chosen = {"rules": rules_to_text(replace(old.rules, **rules))} if rules else {}
    return choose(db, guild_id, clock=clock or old.clock, **chosen)


def close_season(db: Connection, guild_id: int, season: int) -> bool:
    """Begin the next season. False if `season` is not the current one, as on a second click."""
    old = settings(db, guild_id)
    if old.season == season:
        db.execute("INSERT INTO seasons VALUES (?, ?, ?)", (guild_id, season, old.podium_by))
        choose(db, guild_id, season=season + 1)
    return old.season == season


def set_zone(db: Connection, guild_id: int, name: str, hosts: tzinfo) -> None:
    """Change the server's time zone. An empty name stands for the host's."""
    old = zone(db, guild_id, hosts)
    choose(db, guild_id, timezone=name)
    for tell in hooks.zone_changed:
        tell(db, guild_id, old, zone(db, guild_id, hosts))


class Club(NamedTuple):
    guild_id: int
    channel_id: int | None = None
    panel: int = 0  # how many club panels have been posted; only the last is live
    daily_post: bool = True
    month: int | None = None  # the month, counted from the year 0, whose end closes the season
    role_id: int | None = None
    role_called_at: float = 0.0
    made_role_id: int | None = None  # the last role that the bot made for the club


def club(db: Connection, guild_id: int) -> Club:
    row = db.execute("SELECT * FROM clubs WHERE guild_id = ?", (guild_id,)).fetchone()
    return Club(*row) if row else Club(guild_id)


def forget_channel(db: Connection, guild_id: int, channel_id: int) -> None:
    """Unset the club's channel, if it is the deleted channel `channel_id`."""
    db.execute(
        "UPDATE clubs SET channel_id = NULL WHERE guild_id = ? AND channel_id = ?", (guild_id, channel_id)
    )


def change_club(db: Connection, guild_id: int, /, **changes: Any) -> Club:
    changed = club(db, guild_id)._replace(**changes)
    db.execute("REPLACE INTO clubs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", changed)
    return changed
