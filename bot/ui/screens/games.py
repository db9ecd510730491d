"""A person's open games, each with a way in."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.tables.table import Table
from bot.ui.names import Names
from bot.ui.screen import Screen, note, rows
from bot.ui.screens.parts import MyHand, deadline, link
from bot.ui.text import channel, dotted, lines, small
from bot.ui.words import Words
from bot.ui.words import game as words

MOST = 25


def games_screen(say: Words, games: Sequence[tuple[Table, int | None]], user_id: int) -> Screen:
    """Each game comes with the seat to move. Those that wait for the reader are listed first."""

    def waits(game: tuple[Table, int | None]) -> bool:
        table, seat = game[0], game[0].seat_of(user_id) or 0
        return table.seats[seat].invited or (game[1] == seat and not table.paused)

    told, buttons = [], []
    for game in sorted(games, key=lambda game: (not waits(game), game[0].due_at or 0))[:MOST]:
        table, title = game[0], say(words.GAME, game=game[0].id)
        names, seat = Names(say, table.seats), table.seat_of(user_id) or 0
        others = [names[n][:24].rstrip("\\") for n in range(len(names)) if n != seat and len(games) <= 10]
        if not table.started:
            state = say(words.INVITED if waits(game) else words.IN_THE_LOBBY)
        else:
            state = say(words.PAUSED) if table.paused else say(words.YOURS_TO_MOVE) if waits(game) else ""
        where = say(words.IN_OUR_DM) if table.place.is_dm else channel(table.place.channel_id)
        told.append(
            dotted(
                f"- **{title}**",
                where,
                ", ".join(others),
                state,
                deadline(say, table) if waits(game) else None,
            )
        )
        style = ButtonStyle.primary if waits(game) else ButtonStyle.secondary
        buttons.append(MyHand(table.id).button(say, title, style) if table.started else link(table, title))
    if not games:
        return note(say(words.NO_GAMES))
    more = small(say(words.MORE_GAMES, count=len(games) - MOST)) if len(games) > MOST else None
    return Screen.of(lines(f"## {say(words.YOUR_GAMES)}", *told, more), *rows(buttons))
