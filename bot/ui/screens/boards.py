"""The leaderboard, and one player's figures."""

from typing import Literal, get_args

from discord import ButtonStyle

from bot.store.boards import Board, Line
from bot.store.daily import Form
from bot.store.people import Name
from bot.store.results import ALL_TIME
from bot.store.skill import PROVISIONAL_GAMES
from bot.store.stats import Stats
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Option, Screen, Select, row
from bot.ui.layout.text import dotted, escaped, lines, small
from bot.ui.pictures.chart import chart_picture, summary
from bot.ui.screens.daily import DailyBoard, OpenDaily
from bot.ui.screens.names import alone, in_a_list
from bot.ui.screens.parts import rating
from bot.ui.screens.standings import titles
from bot.ui.words import Sentence, Words
from bot.ui.words import boards as words
from bot.ui.words.daily import FORM

Order = Literal["points", "wins", "rating"]
ORDERS: tuple[Order, ...] = get_args(Order)


class Ranking(Control, name="ranking"):
    """The board's marks say where it is: its order, whether it is practice, its season and its page."""

    to: Literal[Order, "back", "on", "other", "share", "season"]


class Champions(Control, name="champions", label="Past champions"): ...


class ShowStats(Control, name="stats"):
    user: int
    practice: bool


def board_screen(say: Words, board: Board, private: bool = True, why_off: Sentence | None = None) -> Screen:
    """A public copy has no controls, and does not single out whoever posted it."""
    rated, past = board.by == "rating", 0 < board.season < board.current_season
    span = (
        words.SEASON_END if rated and past else words.ALL_TIME if rated or not board.season else words.SEASON
    )
    names = in_a_list(
        say, {line.user_id: Name(line.name, line.username) for line in (*board.lines, board.own) if line}
    )
    page = say(words.PAGE, page=board.page + 1, pages=board.pages)
    heading = lines(
        f"## {say(words.PRACTICE_BOARD if board.practice else words.LEADERBOARD)}",
        small(dotted(say(words.ORDERS[board.by][1]), say(span, season=board.season), page)),
    )
    standings = lines(*(_line(say, line, names) for line in board.lines))
    standings = standings or say(words.NONE_RATED if rated else words.NONE_FINISHED)
    provisional = small(say(words.PROVISIONAL, games=PROVISIONAL_GAMES)) if rated else None
    if board.hidden:
        provisional = lines(provisional, small(say(words.HIDDEN, count=board.hidden)))
    if not private:
        return Screen.of(heading, standings, provisional)
    own = say(words.YOUR_PLACE, line=_line(say, board.own, names)) if board.own else say(words.NOT_ON_IT)
    orders = (
        Ranking(by).button(say, say(words.ORDERS[by][0]), ButtonStyle.primary if by == board.by else None)
        for by in ORDERS
    )
    paging = row(
        Ranking("back").button(say, say(words.PREVIOUS), disabled=board.page == 0),
        Ranking("on").button(say, say(words.NEXT), disabled=board.page + 1 == board.pages),
    )
    other = Ranking("other").button(
        say, say(words.BETWEEN_PEOPLE if board.practice else words.PRACTICE_BOARD)
    )
    return Screen.of(
        heading,
        standings,
        lines(say(why_off) if why_off else own if board.lines else None, provisional),
        row(*orders),
        paging if board.pages > 1 else None,
        row(
            DailyBoard("today").button(say, say(OpenDaily.label)),
            None if rated else other,
            Ranking("share").button(say, say(words.SHARE), disabled=not board.lines),
        ),
        _seasons(say, board) if board.current_season > 1 else None,
        row(Champions().button(say)) if board.current_season > 1 else None,
        marks=(ORDERS.index(board.by), board.practice, board.season, board.page),
    )


def _seasons(say: Words, board: Board) -> Select:
    options = (
        Option(
            say(words.SEASON_OPTION if n else words.ALL_TIME_OPTION, season=n),
            str(n),
            chosen=n == board.season,
        )
        for n in (ALL_TIME, *range(board.current_season, 0, -1)[:24])
    )
    return Ranking("season").menu(say(words.ANOTHER_SEASON), options)


def _line(say: Words, line: Line, names: dict[int, str]) -> str:
    who = f"`{line.place}.` **{escaped(names[line.user_id])}**"
    if line.skill:
        return dotted(who, rating(line.skill), say(words.GAMES, count=line.games))
    return dotted(who, say(words.POINTS, count=line.points), say(words.WON, wins=line.wins, games=line.games))


def stats_screen(
    say: Words,
    stats: Stats,
    user_id: int,
    name: Name,
    own: bool,
    played: bool,
    daily: Form | None,
    *progress: str | None,
) -> Screen:
    catches, (ahead, behind) = stats.catches, stats.head_to_head
    kinds = (words.GAMES_BETWEEN_PEOPLE, words.PRACTICE_GAMES)
    told = [f"## {alone(say, name)}", small(dotted(say(kinds[stats.practice]), say(words.ALL_TIME)))]
    told.append(titles(say, stats.titles))
    if stats.games:
        wins = say(words.WINS, count=stats.wins, share=stats.wins / stats.games)
        told += [
            dotted(f"**{say(words.GAMES, count=stats.games)}**", wins, say(words.POINTS, count=stats.points)),
            say(words.WINNING if stats.streak > 0 else words.LOSING, count=abs(stats.streak)),
            say(
                words.CAUGHT,
                tens=say(words.TENS, count=catches.tens),
                fives=say(words.FIVES, count=catches.fives),
            ),
            None if own else say(words.AGAINST_YOU, count=ahead, behind=behind),
        ]
    else:
        told.append(say(words.NO_GAMES))
    told.append(_form(say, daily))
    curve = tuple(stats.curve) if stats.skill.games and not stats.practice else ()
    if curve:
        sentence = words.PROVISIONAL_RATING if stats.skill.provisional else words.RATING
        told += [say(sentence, rating=rating(stats.skill)), small(summary(say, curve))]
    return Screen.of(
        lines(*told),
        chart_picture(say, curve) if curve else None,
        *progress,
        row(ShowStats(user_id, not stats.practice).button(say, say(kinds[not stats.practice])))
        if played
        else None,
    )


def own_stats_screen(say: Words, name: Name, daily: Form, *progress: str | None) -> Screen:
    """For a DM: the figures that belong to no server."""
    return Screen.of(
        lines(f"## {alone(say, name)}", _form(say, daily)), *progress, small(say(words.MORE_THERE))
    )


def _form(say: Words, daily: Form | None) -> str | None:
    if not (daily and daily.days):
        return None
    return say(FORM, streak=daily.streak, average=say.tenths(daily.against_par), count=daily.days)
