"""The table before its game starts."""

from discord import ButtonStyle

from bot.ai import LEVELS
from bot.engine.rules import MAX_PLAYERS
from bot.store.people import Name
from bot.tables import lobby
from bot.tables.table import Changed, Table
from bot.ui.screen import Button, Option, Screen, Select, action, row
from bot.ui.screens import rules
from bot.ui.screens.parts import fine_print, standing
from bot.ui.story import raw_names, seat_names, side_name
from bot.ui.text import alone, lines, moment, plain

COMPUTER = "computer"
_CHANGES = {
    Changed.JOINED: "joined",
    Changed.LEFT: "left",
    Changed.DECLINED: "declined",
    Changed.REMOVED: "was removed",
}
_LEVELS = {
    "easy": "Makes a beginner's mistakes",
    "normal": "Plays by sound rules of thumb",
    "hard": "Thinks ahead, but never sees your cards",
}


def lobby_screen(table: Table) -> Screen:
    names, full = seat_names(table.seats), len(table.seats) == MAX_PLAYERS
    seats = []
    for number, (seat, name) in enumerate(zip(table.seats, names, strict=True), 1):
        if seat.invited:
            seats.append(f"{number}. <@{seat.user_id}> is invited: press Join to play, or Leave to decline")
        else:
            role = table.level if seat.user_id is None else "host" * (seat.user_id == table.host_id)
            seats.append(f"{number}. **{name}**{f' ({role})' * bool(role)}")
    return Screen.of(
        lines(
            "## All Fives: rematch" if table.rematch_of or table.rematch else "## All Fives: take a seat",
            f"{rules.title(table.rules)} · playing to **{table.rules.target}** · {rules.CLOCKS[table.clock]}",
            rules.differences(table.rules),
        ),
        lines("### Seats", *seats, _changes(table)),
        lines(
            f"Partners: **{side_name(names, 0)}** against **{side_name(names, 1)}**." if full else None,
            "Two or three can play, or four as partners." if not full else None,
            standing(table),
            "Hands come by DM. If your DMs are closed, you can play right here.",
        ),
        row(
            Button("Join", action("join", table.id), ButtonStyle.primary),
            Button("Leave", action("leave", table.id)),
            Button("Add computer", action("computer", table.id), disabled=full),
        ),
        row(
            Button(
                "Start",
                action("start", table.id),
                ButtonStyle.success if lobby.ready(table) else ButtonStyle.secondary,
            ),
            Button("Cancel", action("cancel", table.id)),
            Button("Rules", action("rules", table.id)),
        ),
        _level_menu(table) if table.practice else None,
        _seat_menu(table, "partner", "Choose your partner", None) if full else None,
        _seat_menu(table, "remove", "Host: remove a player", table.host_id) if len(seats) > 1 else None,
        lines(f"-# Closes {moment(table.due_at)} if idle." if table.due_at else None, fine_print(table)),
    )


def _changes(table: Table) -> str | None:
    """A rematch says how its players differ from the last game's. Any lobby says who declined."""
    rematch = table.rematch_of is not None
    told = [
        f"{alone(Name(change.name)) if change.user_id else 'A computer'} {_CHANGES[Changed(change.what)]}."
        for change in table.changes[-MAX_PLAYERS:]
        if rematch or change.what == Changed.DECLINED
    ]
    if told and rematch:
        told.append("The players have changed, so press Start when you are ready.")
    return " ".join(told)


def _level_menu(table: Table) -> Select:
    options = (Option(f"Computers: {level}", level, _LEVELS[level], level == table.level) for level in LEVELS)
    return Select(action("level", table.id), "Computers' level", tuple(options))


def _seat_menu(table: Table, name: str, prompt: str, but: int | None) -> Select:
    """People are named by id and not by seat, because seats shift as others leave."""
    options = [
        Option(plain(seat_name), str(seat.user_id))
        for seat, seat_name in zip(table.seats, raw_names(table.seats), strict=True)
        if seat.user_id not in (None, but)
    ]
    if table.practice:
        options.append(Option("A computer", COMPUTER))
    return Select(action(name, table.id), prompt, tuple(options))
