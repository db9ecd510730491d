"""The day's post in a server's channel, and the reminder that a member can ask for on it."""

from dataclasses import replace
from datetime import date
from statistics import pvariance
from typing import NamedTuple

from bot.engine.cards import in_order
from bot.features.daily.screens import BoardOfDay, PlayToday
from bot.features.daily.store import DailyLine
from bot.features.deals.rules import PLAYER, Candidate
from bot.features.deals.screens import names_for, square
from bot.features.deals.sets import DealSet
from bot.features.ranking.screens import MOST_LISTED
from bot.sentences import Plural, Sentence
from bot.store.people import Name
from bot.ui.controls import Control
from bot.ui.names import in_a_list
from bot.ui.pictures.table import table_picture
from bot.ui.screen import GOLD, Block, Screen, note, row
from bot.ui.text import bold, chips, escaped, h2, h3, lines, margin, moment, small
from bot.ui.words import Words

MOST_CROWNED = 3


class CompareLines(Control, name="daily-lines", label=Sentence("Compare the lines")):
    """Shows how a closed deal was played in this server."""

    set: int
    deal: int  # its number, from 1


class Remind(Control, name="daily-remind", label=Sentence("🔔 Remind me")):
    on: bool


class StopPosts(Control, name="daily-stop", label=Sentence("Turn off")):
    """Lets a moderator end the daily's posts in this server."""


class Day(NamedTuple):
    """A date's deals, and the server's board for it."""

    deals: DealSet
    board: list[DailyLine]


def post_screen(
    say: Words, day: date, streak: int, today: Day | None, yesterday: Day | None, closed: Day | None
) -> Screen:
    """Each `Day` is None if nobody finished it. `closed` is a recent one whose cards may be shown."""
    days = Plural("🔥 This server's streak: **{count} day**", "🔥 This server's streak: **{count} days**")
    best = today and margin(today.board[0].score)
    dare = say("Can you beat {total}?", total=best) if best else say("Be the first today")
    pitch = say("Five quick hands of All Fives, the same for everyone.")
    crowded = today and today.board[MOST_LISTED:] and BoardOfDay(today.deals.id).button(say, say("My place"))
    return Screen.of(
        lines(
            h2(say("The daily, {day}", day=day)),
            say(days, count=streak) if streak else None,
            _crown(say, yesterday.board) if yesterday else None,
        ),
        *(_split(say, closed) if closed else ()),
        None if today and today.deals.closed else lines(h3(dare), pitch),
        _finishers(say, today) if today else None,
        row(PlayToday().button(say, say("Play")), crowded or None),
        row(Remind(True).button(say), StopPosts().button(say)),
        colour=GOLD,
    )


def _finishers(say: Words, today: Day) -> str:
    leaders, pars = today.board[:MOST_LISTED], [deal.par for deal in today.deals.deals]
    names = in_a_list(say, {one.user_id: one.name for one in leaders})
    more = Plural("and {count} more player", "and {count} more players")
    return lines(
        *(
            f"{''.join(map(square, one.scores, pars))} **{margin(one.score)}** {escaped(names[one.user_id])}"
            for one in leaders
        ),
        say(more, count=len(today.board) - len(leaders)) if today.board != leaders else None,
        small(say("⭐ beat par · 🟩 par · 🟡 near · 🔻 far")),
    )


def _crown(say: Words, board: list[DailyLine]) -> str:
    best = {one.user_id: one.name for one in board if one.place == 1}
    names = [bold(escaped(name)) for name in in_a_list(say, best).values()]
    if others := len(names[MOST_CROWNED:]):
        names[MOST_CROWNED:] = [say(Plural("{count} other", "{count} others"), count=others)]
    return say(
        "👑 Yesterday's best: {names}, with {total}", names=say.all_of(names), total=margin(board[0].score)
    )


def _split(say: Words, closed: Day) -> list[Block | None]:
    """The deal whose scores differed most. Where none differed, it is the one that was farthest from par."""
    deals, by_deal = closed.deals, [*zip(*(one.scores for one in closed.board), strict=True)]
    n = max(
        range(len(by_deal)), key=lambda n: (pvariance(by_deal[n]), abs(by_deal[n][0] - deals.deals[n].par))
    )
    low, high = min(by_deal[n]), max(by_deal[n])
    caption = (
        Sentence("Deal {deal} of {day} split you most, from **{low}** to **{high}**:")
        if low < high
        else Sentence("Deal {deal} of {day} made **{high}** here. Could you do better?")
    )
    view = Candidate.of(deals, n).after().view(PLAYER)
    hand, names = in_order(view.hand), names_for(say, 0, Name("")).drawn
    picture = table_picture(say, view, names, hand=hand, cards_only=True)
    return [
        say(caption, deal=n + 1, day=deals.day, low=margin(low), high=margin(high)),
        replace(picture, instead=chips(hand)),
        row(CompareLines(deals.id, n + 1).button(say)),
    ]


def reminder_screen(say: Words, streak: int, midnight: float) -> Screen:
    text = Plural(
        "Your All Fives streak of {count} day ends {when}, unless you play today's deals.",
        "Your All Fives streak of {count} days ends {when}, unless you play today's deals.",
    )
    return note(
        say(text, count=streak, when=moment(midnight)),
        PlayToday().button(say, say("Play")),
        Remind(False).button(say, say("No more reminders")),
    )


def reminder_set_screen(say: Words, on: bool) -> Screen:
    if not on:
        return note(say("I will not remind you of the daily."))
    text = say("I will remind you once, in the evening of any day on which your streak would end.")
    return note(text, Remind(False).button(say, say("No more reminders")))
