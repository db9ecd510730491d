"""The leaderboard, and one player's figures."""

from collections.abc import Sequence
from typing import Literal, get_args

from discord import ButtonStyle

from bot.features.links import Champions, DailyBoard, OpenDaily
from bot.features.play.screens.parts import rating
from bot.features.ranking.store import BoardLine, Leaderboard, Stats
from bot.sentences import Plural, Sentence
from bot.store.people import Name
from bot.store.ratings import PROVISIONAL_GAMES
from bot.store.results import ALL_TIME
from bot.ui.controls import Control
from bot.ui.names import alone, in_a_list
from bot.ui.pictures.final import Placed
from bot.ui.pictures.plot import chart_picture, summary
from bot.ui.screen import Option, Screen, Select, row
from bot.ui.text import bold, dotted, escaped, h2, lines, small
from bot.ui.words import Words

Order = Literal["points", "wins", "rating"]
ORDERS: tuple[Order, ...] = get_args(Order)
# Each order's button, and its heading.
ORDERS_TEXT = {
    "points": (Sentence("Points"), Sentence("By points")),
    "wins": (Sentence("Wins"), Sentence("By wins")),
    "rating": (Sentence("Rating"), Sentence("By rating")),
}
GAMES = Plural("{count:,} game", "{count:,} games")
POINTS = Plural("{count:,} point", "{count:,} points")
MOST_LISTED = 10


class Ranking(Control, name="ranking"):
    """The board's marks say where it is: its order, whether it is practice, its season and its page."""

    to: Literal[Order, "back", "on", "other", "share", "season"]


class ShowStats(Control, name="stats"):
    user: int
    practice: bool


def board_screen(
    say: Words, board: Leaderboard, private: bool = True, why_off: Sentence | None = None
) -> Screen:
    """A public copy has no controls, and does not single out whoever posted it."""
    rated, past = board.by == "rating", 0 < board.season < board.current_season
    span = (
        Sentence("at the end of season {season}")
        if rated and past
        else Sentence("all time")
        if rated or not board.season
        else Sentence("season {season}")
    )
    names = in_a_list(
        say, {line.user_id: Name(line.name, line.username) for line in (*board.lines, board.own) if line}
    )
    page = say("page {page} of {pages}", page=board.page + 1, pages=board.pages)
    heading = lines(
        h2(say(Sentence("Practice board") if board.practice else Sentence("Leaderboard"))),
        small(dotted(say(ORDERS_TEXT[board.by][1]), say(span, season=board.season), page)),
    )
    standings = lines(*(_line(say, line, names) for line in board.lines))
    standings = standings or say(
        Sentence("No rated games yet. `/fives new` opens a table.")
        if rated
        else Sentence("No finished games yet. `/fives new` opens a table.")
    )
    provisional = (
        small(say("A ? marks a rating from fewer than {games} games.", games=PROVISIONAL_GAMES))
        if rated
        else None
    )
    if board.hidden:
        provisional = lines(
            provisional,
            small(
                say(
                    Plural(
                        "{count} player keeps off the boards, and still holds a place in this season.",
                        "{count} players keep off the boards, and still hold their places in this season.",
                    ),
                    count=board.hidden,
                )
            ),
        )
    if not private:
        return Screen.of(heading, standings, provisional)
    own = (
        say("Your place: {line}", line=_line(say, board.own, names))
        if board.own
        else say("You are not on this board yet.")
    )
    orders = (
        Ranking(by).button(say, say(ORDERS_TEXT[by][0]), ButtonStyle.primary if by == board.by else None)
        for by in ORDERS
    )
    paging = row(
        Ranking("back").button(say, say("Previous"), disabled=board.page == 0),
        Ranking("on").button(say, say("Next"), disabled=board.page + 1 == board.pages),
    )
    other = Ranking("other").button(
        say, say(Sentence("Between people") if board.practice else Sentence("Practice board"))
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
            Ranking("share").button(say, say("Show the channel"), disabled=not board.lines),
        ),
        _seasons(say, board) if board.current_season > 1 else None,
        row(Champions().button(say)) if board.current_season > 1 else None,
        marks=(ORDERS.index(board.by), board.practice, board.season, board.page),
    )


def _seasons(say: Words, board: Leaderboard) -> Select:
    options = (
        Option(
            say(Sentence("Season {season}") if n else Sentence("All time"), season=n),
            str(n),
            chosen=n == board.season,
        )
        for n in (ALL_TIME, *range(board.current_season, 0, -1)[:24])
    )
    return Ranking("season").menu(say("Another season"), options)


def _line(say: Words, line: BoardLine, names: dict[int, str]) -> str:
    who = f"`{line.place}.` **{escaped(names[line.user_id])}**"
    if line.skill:
        return dotted(who, rating(line.skill), say(GAMES, count=line.games))
    return dotted(
        who, say(POINTS, count=line.points), say("won {wins:,}/{games:,}", wins=line.wins, games=line.games)
    )


def stats_screen(
    say: Words,
    stats: Stats,
    user_id: int,
    name: Name,
    own: bool,
    played: bool,
    *progress: str | None,
) -> Screen:
    catches, (ahead, behind) = stats.catches, stats.head_to_head
    kinds = (Sentence("Games between people"), Sentence("Practice games"))
    told = [f"## {alone(say, name)}", small(dotted(say(kinds[stats.practice]), say("all time")))]
    told.append(titles(say, stats.titles))
    if stats.games:
        wins = say(
            Plural("{count:,} win ({share:.0%})", "{count:,} wins ({share:.0%})"),
            count=stats.wins,
            share=stats.wins / stats.games,
        )
        told += [
            dotted(bold(say(GAMES, count=stats.games)), wins, say(POINTS, count=stats.points)),
            say(
                Plural("Streak: {count} win", "Streak: {count} won in a row")
                if stats.streak > 0
                else Plural("Streak: {count} loss", "Streak: {count} lost in a row"),
                count=abs(stats.streak),
            ),
            say(
                "Caught: {tens} and {fives} of trumps",
                tens=say(Plural("{count:,} ten", "{count:,} tens"), count=catches.tens),
                fives=say(Plural("{count:,} five", "{count:,} fives"), count=catches.fives),
            ),
            None
            if own
            else say(
                Plural(
                    "Against you: ahead in {count:,} game, behind in {behind}",
                    "Against you: ahead in {count:,} games, behind in {behind}",
                ),
                count=ahead,
                behind=behind,
            ),
        ]
    else:
        told.append(say("No finished games here yet. `/fives new` opens a table."))
    curve = tuple(stats.curve) if stats.skill.games and not stats.practice else ()
    if curve:
        sentence = (
            Sentence("Rating: **{rating}** (provisional)")
            if stats.skill.provisional
            else Sentence("Rating: **{rating}**")
        )
        told += [say(sentence, rating=rating(stats.skill)), small(summary(say, curve))]
    return Screen.of(
        lines(*told),
        chart_picture(say, curve) if curve else None,
        *progress,
        row(ShowStats(user_id, not stats.practice).button(say, say(kinds[not stats.practice])))
        if played
        else None,
    )


def own_stats_screen(say: Words, name: Name, *progress: str | None) -> Screen:
    """For a DM: the figures that belong to no server."""
    return Screen.of(
        f"## {alone(say, name)}",
        *progress,
        small(say("`/fives stats` in a server adds your games and your rating there.")),
    )


def podium_lines(placed: Sequence[Placed]) -> str:
    return lines(*(dotted(f"`{one.place}.` {escaped(one.name.shown)}", one.score) for one in placed))


def titles(say: Words, names: list[str]) -> str | None:
    latest = ", ".join(map(escaped, list(dict.fromkeys(names))[:3]))
    return (
        say(
            Plural("🏆 **{count} tournament title:** {names}", "🏆 **{count} tournament titles:** {names}"),
            count=len(names),
            names=latest,
        )
        if names
        else None
    )
