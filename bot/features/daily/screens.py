"""The daily's own screens: its last screen, its line to share, and its board."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, tzinfo
from statistics import fmean
from typing import Literal, get_args

from discord import ButtonStyle

from bot.features.daily import rules, store
from bot.features.daily.challenge_screens import AskWhom, listing
from bot.features.daily.store import BEST_DAYS, PAR_POINTS, DailyLine, midnight
from bot.features.deals import attempts, sets
from bot.features.deals import screens as deal_screens
from bot.features.deals.attempts import Attempt
from bot.features.deals.screens import AttemptView, InAttempt, OpenAttempt, ReviewAttempt, ShowDeals, ShowMore
from bot.features.deals.sets import DealSet
from bot.features.links import DailyBoard, ShowBoard
from bot.features.ranking.screens import POINTS
from bot.features.ranking.store import PAGE
from bot.sentences import Plural, Sentence
from bot.store import Connection, people
from bot.store.people import Name
from bot.ui.controls import Control
from bot.ui.names import alone, in_a_list
from bot.ui.screen import Screen, Secret, note, row, rows
from bot.ui.text import bold, dotted, escaped, h2, lines, margin, moment, small
from bot.ui.words import Words

CHALLENGES_SHOWN = 6
Span = Literal["today", "yesterday", "month", "last_month"]
SPANS: tuple[Span, ...] = get_args(Span)
MONTHS = SPANS[2:]
SPANS_TEXT = {
    "today": Sentence("Today"),
    "yesterday": Sentence("Yesterday"),
    "month": Sentence("Month"),
    "last_month": Sentence("Last month"),
}


class PlayToday(Control, name="daily-today", label=Sentence("Play today's"), style=ButtonStyle.success):
    """Opens today's deals, even while yesterday's can still be finished."""


class Share(InAttempt, name="daily-share", label=Sentence("Share"), style=ButtonStyle.success):
    """Posts the result's one line."""


class BoardOfDay(Control, name="daily-board-of", label=Sentence("Board")):
    """Opens one day's board, in a message of its own."""

    set: int


class ChooseDay(Control, name="daily-days"):
    """A menu of closed days."""


def title(say: Words, deals: DealSet) -> str:
    return say("The daily, {day}", day=deals.day)


def last_screen(db: Connection, seen: AttemptView) -> Secret:
    attempt, say, day, in_server = seen.attempt, seen.names.say, seen.attempt.set.day, bool(seen.guild_id)
    assert day is not None
    user_id, now, board = attempt.user_id, seen.now.timestamp(), store.of_day(db, seen.guild_id, day)
    ends_at = midnight(day, rules.local_time(db, seen.now, seen.guild_id, user_id).tzinfo)
    day_is_over, shared = now >= ends_at, attempt.shared and in_server
    own = (one.place for one in board if one.user_id == user_id)
    place = [say("Place in this server: **{place}** of {count}", place=n, count=len(board)) for n in own]
    # Once its day is over, `/fives daily` opens the next one, so this day's board can no longer be joined.
    may_join = people.preferences(db, user_id).listed and not in_server and not day_is_over
    challenges = [listing(say, one, user_id) for one in store.challenges_awaiting(db, user_id, now)]
    streak = rules.streak(db, seen.now, user_id)
    return deal_screens.done_screen(
        seen,
        lines(
            say("Use `/fives daily` in a server to join its board.") if may_join else None,
            *place,
            say(Plural("Streak: **{count} day**", "Streak: **{count} days**"), count=streak),
            None if day_is_over else small(_next_day(say, ends_at)),
        ),
        *(row(one.opener.button(say, one.label)) for one in challenges[:CHALLENGES_SHOWN]),
        row(PlayToday().button(say)) if day_is_over else None,
        row(
            ReviewAttempt(attempt.id).button(say),
            BoardOfDay(attempt.set.id).button(say) if in_server else None,
            ShowMore(attempt.id).button(say),
        ),
        row(*(ShowDeals(last.id).button(say) for last in sets.days(db, 1, only_closed=True))),
        # Share comes last, below where a second tap on the last card would land.
        row(
            Share(attempt.id).button(say, say("Shared") if shared else "", disabled=shared),
            AskWhom().button(say) if in_server else None,
        ),
    )


def share_screen(say: Words, attempt: Attempt, name: Name) -> Screen:
    """The result on one line. It leaves out par, which would tell others how the cards lie."""
    line = say(
        "{squares} {name} made {total} in the All Fives daily of {day}.",
        squares="".join(map(deal_screens.square, attempt.scores, attempt.pars)),
        name=alone(say, name),
        total=margin(attempt.total),
        day=attempt.set.day,
    )
    return note(line, PlayToday().button(say, say("Play")))


def closed_scores(
    say: Words, deals: DealSet, own: Attempt | None, number: int, others: list[list[int]]
) -> str:
    """Par, beside the reader's score and those of `others`, for deal `number` or with 0 for every deal."""
    told: list[str | None] = []
    for n in [number - 1] if number else range(len(deals.deals)):
        yours = say("you {score}", score=margin(own.scores[n])) if own and own.scores[n:] else None
        par = say("par {par}", par=margin(deals.deals[n].par))
        told.append(dotted(bold(say("Deal {deal}", deal=n + 1)), yours, par))
        counts = sorted(Counter(scores[n] for scores in others).items(), reverse=True)
        if made := [say("{count} made {score}", score=margin(score), count=times) for score, times in counts]:
            told.append(small(say("In this server: {scores}", scores=", ".join(made))))
    return lines(*told)


def board_screen(
    db: Connection,
    say: Words,
    guild_id: int,
    user_id: int,
    span: Span,
    day: date,
    zone: tzinfo | None,
    page: int,
) -> Screen:
    """A page of the board of `day`, or of its month up to that day."""
    deals = sets.of_day(db, day)
    standings = (store.of_month if span in MONTHS else store.of_day)(db, guild_id, day)
    # `/fives daily` no longer shows yesterday's result, so its board leads there.
    attempt = attempts.of_person(db, deals.id, user_id) if deals and span == "yesterday" else None
    pages = max(1, -(-len(standings) // PAGE))
    page = min(max(page, 0), pages - 1)
    shown = standings[page * PAGE :][:PAGE]
    own = [one for one in standings if one.user_id == user_id and one not in shown]
    names = in_a_list(say, {one.user_id: one.name for one in (*shown, *own)})

    def line(one: DailyLine) -> str:
        who = f"`{one.place}.` **{escaped(names[one.user_id])}**"
        if span in MONTHS:
            return dotted(
                who, say(POINTS, count=one.score), say(Plural("{count} day", "{count} days"), count=one.days)
            )
        return dotted(who, margin(one.score))

    spans = (
        DailyBoard(to).button(say, say(SPANS_TEXT[to]), ButtonStyle.primary if to == span else None)
        for to in SPANS
    )
    paging = row(
        DailyBoard("back").button(say, say("Previous"), disabled=page == 0),
        DailyBoard("on").button(say, say("Next"), disabled=page + 1 == pages),
    )
    return Screen.of(
        lines(h2(say("Daily board")), small(_about_board(say, span, day, deals, midnight(day, zone)))),
        lines(*map(line, shown))
        or say("Nobody here is on this board. `/fives daily` deals today's five hands."),
        lines(*(say("Your place: {line}", line=line(one)) for one in own)),
        *rows([*spans]),
        paging if pages > 1 else None,
        row(
            ShowDeals(deals.id).button(say, say("See the deals"), disabled=not deals.closed)
            if deals and span == "yesterday"
            else PlayToday().button(say),
            OpenAttempt(attempt.id).button(say) if attempt and attempt.finished else None,
            ShowBoard().button(say, say("Games")),
        ),
        marks=(SPANS.index(span), page),
    )


def _about_board(say: Words, span: Span, day: date, deals: DealSet | None, ends_at: float) -> str:
    """The line under a board's title."""
    if span in MONTHS:
        return say(
            "{month} · each person's best {days} days, each counted once it closes. Par earns {points}, "
            "and no day less than 0",
            month=f"{day:%Y-%m}",
            days=BEST_DAYS,
            points=PAR_POINTS,
        )
    if deals and deals.closed:
        return say("{day} · par {par}", day=day, par=margin(deals.par))
    # An open day's par would tell someone who has yet to play how the cards lie.
    return dotted(str(day), _next_day(say, ends_at) if span == "today" else None)


def _next_day(say: Words, at: float) -> str:
    return say("New deals at {time}, {when}", time=moment(at, "t"), when=moment(at))


def stats_line(say: Words, streak: int, against_par: Sequence[int]) -> str:
    return say(
        Plural(
            "Daily: a streak of {streak}, and {average} against par in {count:,} day",
            "Daily: a streak of {streak}, and {average} against par on average over {count:,} days",
        ),
        streak=streak,
        average=say.tenths(fmean(against_par)),
        count=len(against_par),
    )
