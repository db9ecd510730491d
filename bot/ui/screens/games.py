"""A person's open games, each with a way in."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.store.attempts import Attempt
from bot.store.challenges import Challenge
from bot.tables.table import Table
from bot.ui.layout.screen import Screen, note, rows
from bot.ui.layout.text import channel, dotted, escaped, lines, plain, small
from bot.ui.screens.daily import OpenAttempt, PlayChallenge, closing, which_deal
from bot.ui.screens.names import Names
from bot.ui.screens.parts import MyHand, deadline, link
from bot.ui.words import Words
from bot.ui.words import game as words
from bot.ui.words.daily import AGAINST

MOST = 25
MOST_NAMED, NAME_ROOM = 10, 24  # so that the list fits Discord's 4,000 characters


def table_line(say: Words, table: Table, user_id: int, named: bool = True) -> str:
    """A game in a list: its number, its place and, if `named`, who else is playing."""
    names = Names(say, table.seats)
    others = [plain(names.raw[n][:NAME_ROOM]) for n in range(len(names)) if n != table.seat_of(user_id)]
    where = say(words.IN_OUR_DM) if table.place.is_dm else channel(table.place.channel_id)
    return dotted(f"- **{say(words.GAME, game=table.id)}**", where, ", ".join(map(escaped, others)) * named)


def games_screen(
    say: Words,
    games: Sequence[tuple[Table, int | None]],
    attempts: Sequence[tuple[Attempt, str, str]],
    unanswered: Sequence[Challenge],
    user_id: int,
) -> Screen:
    """Each game comes with the seat to move, and each attempt with its title and its button's label.

    The games that wait for the reader are listed first.
    """

    def waits(game: tuple[Table, int | None]) -> bool:
        table, seat = game[0], game[0].seat_of(user_id) or 0
        return table.seats[seat].invited or (game[1] == seat and not table.paused)

    told, buttons, count = [], [], len(games) + len(attempts) + len(unanswered)
    for game in sorted(games, key=lambda game: (not waits(game), game[0].due_at or 0))[:MOST]:
        table, title = game[0], say(words.GAME, game=game[0].id)
        if not table.started:
            state = say(words.INVITED if waits(game) else words.IN_THE_LOBBY)
        else:
            state = say(words.PAUSED) if table.paused else say(words.YOURS_TO_MOVE) if waits(game) else ""
        line = table_line(say, table, user_id, named=count <= MOST_NAMED)
        told.append(dotted(line, state, deadline(say, table) if waits(game) else None))
        style = ButtonStyle.primary if waits(game) else ButtonStyle.secondary
        buttons.append(MyHand(table.id).button(say, title, style) if table.started else link(table, title))
    for attempt, title, label in attempts[: MOST - len(told)]:
        told.append(dotted(f"- **{title}**", which_deal(say, attempt), closing(say, attempt.set)))
        buttons.append(OpenAttempt(attempt.id).button(say, label))
    for challenge in unanswered[: MOST - len(told)]:
        name = challenge.challenger.name.shown
        title = say(AGAINST, name=escaped(name))
        told.append(dotted(f"- **{title}**", say(words.INVITED), closing(say, challenge.set)))
        buttons.append(PlayChallenge(challenge.set.id).button(say, say(AGAINST, name=plain(name))))
    if not count:
        return note(say(words.NO_GAMES))
    more = small(say(words.MORE_GAMES, count=count - MOST)) if count > MOST else None
    return Screen.of(lines(f"## {say(words.YOUR_GAMES)}", *told, more), *rows(buttons))
