"""The daily's board."""

from collections.abc import Sequence
from typing import Literal, get_args

from discord import ButtonStyle

from bot.store.attempts import Attempt
from bot.store.boards import PAGE
from bot.store.daily import BEST_DAYS, PAR_POINTS, DailyLine
from bot.store.deal_sets import DealSet
from bot.ui.layout.screen import Screen, row, rows
from bot.ui.layout.text import dotted, escaped, lines, margin, moment, small
from bot.ui.screens.daily import DailyBoard, OpenAttempt, PlayToday, Unveil
from bot.ui.screens.names import in_a_list
from bot.ui.words import Words, boards
from bot.ui.words import daily as words

Span = Literal["today", "yesterday", "month", "last_month"]
SPANS: tuple[Span, ...] = get_args(Span)
MONTHS = SPANS[2:]


def daily_board_screen(
    say: Words,
    span: Span,
    deals: DealSet | None,
    standings: Sequence[DailyLine],
    user_id: int,
    page: int,
    attempt: Attempt | None = None,
) -> Screen:
    """`attempt` is the reader's own of yesterday, which `/fives daily` no longer shows."""
    pages = max(1, -(-len(standings) // PAGE))
    page = min(max(page, 0), pages - 1)
    shown = standings[page * PAGE :][:PAGE]
    own = [one for one in standings if one.user_id == user_id and one not in shown]
    names = in_a_list(say, {one.user_id: one.name for one in (*shown, *own)})

    def line(one: DailyLine) -> str:
        who = f"`{one.place}.` **{escaped(names[one.user_id])}**"
        if span in MONTHS:
            return dotted(who, say(boards.POINTS, count=one.score), say(words.DAYS, count=one.days))
        return dotted(who, margin(one.score))

    spans = (
        DailyBoard(to).button(say, say(words.SPANS[to]), ButtonStyle.primary if to == span else None)
        for to in SPANS
    )
    paging = row(
        DailyBoard("back").button(say, say(boards.PREVIOUS), disabled=page == 0),
        DailyBoard("on").button(say, say(boards.NEXT), disabled=page + 1 == pages),
    )
    return Screen.of(
        lines(f"## {say(words.BOARD)}", small(_about(say, span, deals))),
        lines(*map(line, shown)) or say(words.NOBODY),
        lines(*(say(boards.YOUR_PLACE, line=line(one)) for one in own)),
        *rows([*spans]),
        paging if pages > 1 else None,
        row(
            Unveil(deals.id).button(say, say(words.SEE_THE_DEALS), disabled=not deals.closed)
            if deals and span == "yesterday"
            else PlayToday().button(say),
            OpenAttempt(attempt.id).button(say) if attempt and attempt.finished else None,
            DailyBoard("games").button(say, say(words.GAMES_BOARD)),
        ),
        marks=(SPANS.index(span), page),
    )


def _about(say: Words, span: Span, deals: DealSet | None) -> str | None:
    if deals is None:
        return None
    if span in MONTHS:
        return say(words.MONTH, month=f"{deals.day:%Y-%m}", days=BEST_DAYS, points=PAR_POINTS)
    if deals.closed:
        return say(words.DAY_AND_PAR, day=deals.day, par=margin(deals.par))
    # Today's par would tell someone who has yet to play how the cards lie.
    next_day = say(words.NEXT_DAY, time=moment(deals.ends_at, "t"), when=moment(deals.ends_at))
    return dotted(str(deals.day), next_day if span == "today" else None)
