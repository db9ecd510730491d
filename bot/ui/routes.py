"""From a button's or a menu's custom id to its action.

An id holds all that its action needs, so a button works whenever it was posted, restarts or not.
"""

from collections.abc import Callable, Sequence

import discord

from bot.ai import LEVELS
from bot.engine.cards import MOVES
from bot.engine.rules import HOUSE_RULES
from bot.tables import lobby, play
from bot.tables.clock import Clock
from bot.tables.refusal import Refusal, Why
from bot.tables.room import Room
from bot.tables.table import Table
from bot.ui.actions import looking, moderating, personal, playing, seating
from bot.ui.refusals import Sorry
from bot.ui.reply import Reply
from bot.ui.screen import PREFIX, marks_of
from bot.ui.screens import lesson, past
from bot.ui.screens.boards import ORDERS
from bot.ui.screens.lobby import COMPUTER
from bot.ui.screens.rules import rules_screen
from bot.ui.venue import Venue

_UNKNOWN = "I don't know that button. `/fives table` posts fresh ones."
_LOBBY = ("join", "leave", "computer", "start", "cancel", "level", "partner", "remove")
_DEEDS = {"pause": play.ask_pause, "resume": play.resume, "back": play.come_back, "claim": play.claim}
_AT_A_TABLE = (
    *_LOBBY,
    *_DEEDS,
    *(
        "move",
        "discard",
        "there",
        "hand",
        "open",
        "refresh",
        "hint",
        "rules",
        "quit",
        "resign",
        "abort",
        "rematch",
    ),
)


async def route(venue: Venue, interaction: discord.Interaction) -> None:
    data: dict[str, object] = dict(interaction.data or {})
    prefix, *fields = str(data.get("custom_id")).split(":")
    chosen = data.get("values")
    values = [str(value) for value in chosen] if isinstance(chosen, list) else []
    async with venue.answering(interaction) as reply:
        if prefix != PREFIX or not fields:
            raise Sorry(_UNKNOWN)
        if fields[0] in _AT_A_TABLE and len(fields) > 1:
            room = await venue.hall.room(_number(fields[1]))
            if not reply.in_dm and interaction.channel_id != room.table.channel_id:
                raise Sorry(_UNKNOWN)
            if reply.in_dm and fields[0] in _LOBBY:
                raise Sorry(_UNKNOWN)
            await _at_table(venue, reply, room, [fields[0], *fields[2:]], values)
        else:
            await _elsewhere(venue, reply, fields, values)


async def _at_table(venue: Venue, reply: Reply, room: Room, fields: list[str], values: list[str]) -> None:
    user = reply.user_id
    match fields:
        case ["move", number, move] if move in MOVES:
            await playing.by_click(venue, reply, room, room.move(user, [MOVES[move]], _number(number)))
        case ["discard", number] if values and all(value in MOVES for value in values):
            cards = [MOVES[value] for value in values]
            await playing.by_click(venue, reply, room, room.move(user, cards, _number(number)))
        case ["there", choice] if (move := choice.partition("-")[2]) in MOVES:
            await playing.move_at_chosen_table(reply, room, MOVES[move], _number(choice.partition("-")[0]))
        case ["hand", _] | ["open"] if room.table.ending:
            await venue.courier.mend_clicked(reply, room)
            raise Refusal(Why.GAME_OVER)
        case ["hand", _] | ["open"]:
            await playing.show_hand(venue, reply, room)
        case ["refresh"]:
            await venue.courier.redraw_clicked(reply, room)
        case ["hint"]:
            await playing.hint(venue, reply, room)
        case ["rules"]:
            await reply.private(rules_screen(room.table.rules, "at this table"))
        case ["quit"]:
            await playing.ask_to_resign(reply, room)
        case ["resign" | "abort" as name]:
            await playing.resign(reply, room, abort=name == "abort")
        case ["rematch"]:
            await seating.rematch(venue, reply, room)
        case [name] if name in _DEEDS:
            await playing.by_click(venue, reply, room, room.act(user, _DEEDS[name]))
        case _:
            await seating.by_click(venue, reply, room, _lobby_change(reply, [*fields, *values]))


def _lobby_change(reply: Reply, fields: Sequence[str]) -> Callable[[Table, int], Table]:
    simple = {
        "leave": lobby.leave,
        "computer": lobby.add_computer,
        "start": lobby.start,
        "cancel": lobby.cancel,
    }
    match fields:
        case ["join"]:
            return seating.joining(reply)
        case [name] if name in simple:
            return simple[name]
        case ["level", level] if level in LEVELS:
            return lambda table, user: lobby.set_level(table, user, level)
        case ["partner" | "remove" as name, value]:
            other = None if value == COMPUTER else _number(value)
            change = lobby.choose_partner if name == "partner" else lobby.remove
            return lambda table, user: change(table, user, other)
    raise Sorry(_UNKNOWN)


async def _elsewhere(venue: Venue, reply: Reply, fields: list[str], values: list[str]) -> None:
    marks = marks_of(reply.clicked) if reply.clicked else []
    match [*fields, *values]:
        case ["dismiss"]:
            await reply.update("Nothing was changed.")
        case ["learn"]:
            await looking.teach(reply, [])
        case ["lesson", way] if len(marks) == 2:
            await looking.teach(reply, lesson.turned(marks, back=way == "back"))
        case ["practice"]:
            await seating.open_table(
                venue, reply, seating.Wishes(1, "easy", None, None, None, None, False, False)
            )
        case ["teach", moves]:
            await looking.teach(reply, moves.split(".")[1:])
        case ["board", name, by, practice, season, page]:
            where = (practice == "1", _number(season), _number(page))
            await looking.leaderboard(venue, reply, by, *where, share=name == "share")
        case ["seasons", by, practice, season]:
            await looking.leaderboard(venue, reply, by, None, _number(season), rather=practice == "1")
        case ["ranking", "season", season] if len(marks) == 4:
            await looking.leaderboard(
                venue, reply, ORDERS[marks[0]], None, _number(season), rather=bool(marks[1])
            )
        case ["ranking", name] if len(marks) == 4:
            by = name if name in ORDERS else ORDERS[marks[0]]
            number = {"back": marks[3] - 1, "on": marks[3] + 1, "share": marks[3]}.get(name, 0)
            other = bool(marks[1]) != (name == "other")
            await looking.leaderboard(venue, reply, by, other, marks[2], number, share=name == "share")
        case ["older", way] if len(marks) == 2:
            number = max(0, marks[1] + (1 if way == "on" else -1))
            await looking.past_games(venue, reply, past.HERE if marks[0] else past.MINE, number)
        case ["wind", game, "0" | "1" | "2" | "3" as way] if marks:
            await looking.replay(venue, reply, _number(game), marks[0], int(way))
        case ["verify", game]:
            await looking.verify(venue, reply, _number(game))
        case ["stats", user, practice]:
            await looking.player_stats(venue, reply, _number(user), practice=practice == "1")
        case ["history", scope, page]:
            await looking.past_games(venue, reply, scope, _number(page))
        case ["replay" | "replays", game]:
            await looking.replay(venue, reply, _number(game))
        case ["step", game, step, _]:
            await looking.replay(venue, reply, _number(game), _number(step))
        case ["record", game]:
            await looking.record(venue, reply, _number(game))
        case ["review", game]:
            await looking.review(venue, reply, _number(game))
        case ["prefer", "dms" | "auto" | "listed" as name, on]:
            await personal.preferences(venue, reply, **{name.replace("auto", "auto_play"): on == "1"})
        case ["export"]:
            await personal.export(venue, reply)
        case ["erase"]:
            await personal.ask_to_erase(reply)
        case ["erase-confirmed"]:
            await personal.erase(venue, reply)
        case ["set-rules", *names]:
            await moderating.change(venue, reply, {name: name in names for name in HOUSE_RULES})
        case ["set-target", target]:
            await moderating.change(venue, reply, {"target": _number(target)})
        case ["set-clock", clock] if clock in list(Clock):
            await moderating.change(venue, reply, {}, Clock(clock))
        case ["set-preset", name] if name in seating.PRESETS:
            await moderating.use_preset(venue, reply, name)
        case ["season", season]:
            await moderating.close_season(venue, reply, _number(season))
        case ["void", game]:
            await moderating.void(venue, reply, _number(game))
        case _:
            raise Sorry(_UNKNOWN)


def _number(field: str) -> int:
    if not (field.isascii() and field.isdigit() and int(field) < 2**63):
        raise Sorry(_UNKNOWN)
    return int(field)
