"""The leaderboard and a player's stats, with their controls."""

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
from bot.ui.pictures.charts import chart_picture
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
PROVISIONAL = Sentence("A ? marks a rating from fewer than {games} games.")
HIDDEN = Plural(
    "{count} player keeps off the boards, and still holds a place in this season.",
    "{count} players keep off the boards, and still hold their places in this season.",
)
AGAINST_YOU = Plural(
    "Against you: ahead in {count:,} game, behind in {behind}",
    "Against you: ahead in {count:,} games, behind in {behind}",
)
MOST_LISTED = 10


class Ranking(Control, name="ranking"):
    """A leaderboard's button or menu. The message's marks hold its order, practice flag, season and page."""

    to: Literal[Order, "back", "on", "other", "share", "season"]


class ShowStats(Control, name="stats"):
    user: int
    practice: bool


def board_screen(say: Words, board: Leaderboard, private: bool = True, why_off: str | None = None) -> Screen:
    """A public copy has no controls or own line. `why_off` tells the reader why they are not listed."""
    rated, span = board.by == "rating", say("all time")
    if rated and 0 < board.season < board.current_season:
        span = say("at the end of season {season}", season=board.season)
    elif board.season and not rated:
        span = say("season {season}", season=board.season)
    page = say("page {page} of {pages}", page=board.page + 1, pages=board.pages)
    heading = lines(
        h2(say("Practice board") if board.practice else say("Leaderboard")),
        small(dotted(say(ORDERS_TEXT[board.by][1]), span, page)),
    )
    names = in_a_list(say, {n.user_id: Name(n.name, n.username) for n in (*board.lines, board.own) if n})
    standings = lines(*(_line(say, line, names) for line in board.lines)) or (
        say("No rated games yet. `/fives new` opens a table.")
        if rated
        else say("No finished games yet. `/fives new` opens a table.")
    )
    footnotes = lines(
        small(say(PROVISIONAL, games=PROVISIONAL_GAMES)) if rated else None,
        small(say(HIDDEN, count=board.hidden)) if board.hidden else None,
    )
    if not private:
        return Screen.of(heading, standings, footnotes)
    own = say("You are not on this board yet.") if board.lines else None
    if board.own:
        own = say("Your place: {line}", line=_line(say, board.own, names))
    orders = (
        Ranking(by).button(say, say(ORDERS_TEXT[by][0]), ButtonStyle.primary if by == board.by else None)
        for by in ORDERS
    )
    paging = row(
        Ranking("back").button(say, say("Previous"), disabled=board.page == 0),
        Ranking("on").button(say, say("Next"), disabled=board.page + 1 == board.pages),
    )
    other = Ranking("other").button(say, say("Between people") if board.practice else say("Practice board"))
    return Screen.of(
        heading,
        standings,
        lines(why_off or own, footnotes),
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
        Option(say("Season {season}", season=n) if n else say("All time"), str(n), chosen=n == board.season)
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
    say: Words, stats: Stats, user_id: int, name: Name, own: bool, played: bool, *sections: str | None
) -> Screen:
    """A player's stats. `played` adds a button for the other kind of game; `sections` are other features'."""
    kinds = say("Games between people"), say("Practice games")
    told = [h2(alone(say, name)), small(dotted(kinds[stats.practice], say("all time")))]
    if stats.titles:
        titles = Plural(
            "🏆 **{count} tournament title:** {names}", "🏆 **{count} tournament titles:** {names}"
        )
        latest = ", ".join(map(escaped, list(dict.fromkeys(stats.titles))[:3]))
        told.append(say(titles, count=len(stats.titles), names=latest))
    told += _record(say, stats)
    if stats.games and not own:
        told.append(say(AGAINST_YOU, count=stats.head_to_head[0], behind=stats.head_to_head[1]))
    chart = chart_picture(say, tuple(stats.curve)) if stats.skill.games and not stats.practice else None
    if chart:
        sentence = (
            Sentence("Rating: **{rating}** (provisional)")
            if stats.skill.provisional
            else Sentence("Rating: **{rating}**")
        )
        told += [say(sentence, rating=rating(stats.skill)), small(chart.alt)]
    other = ShowStats(user_id, not stats.practice).button(say, kinds[not stats.practice])
    return Screen.of(lines(*told), chart, *sections, row(other) if played else None)


def _record(say: Words, stats: Stats) -> list[str]:
    """The lines on a player's games, streak and catches."""
    if not stats.games:
        return [say("No finished games here yet. `/fives new` opens a table.")]
    wins = Plural("{count:,} win ({share:.0%})", "{count:,} wins ({share:.0%})")
    won = say(wins, count=stats.wins, share=stats.wins / stats.games)
    streak = (
        Plural("Streak: {count} win", "Streak: {count} won in a row")
        if stats.streak > 0
        else Plural("Streak: {count} loss", "Streak: {count} lost in a row")
    )
    tens = say(Plural("{count:,} ten", "{count:,} tens"), count=stats.catches.tens)
    fives = say(Plural("{count:,} five", "{count:,} fives"), count=stats.catches.fives)
    return [
        dotted(bold(say(GAMES, count=stats.games)), won, say(POINTS, count=stats.points)),
        say(streak, count=abs(stats.streak)),
        say("Caught: {tens} and {fives} of trumps", tens=tens, fives=fives),
    ]


def dm_stats_screen(say: Words, name: Name, *sections: str | None) -> Screen:
    """A person's stats in their DM, where only the figures that belong to no server are shown."""
    more = small(say("`/fives stats` in a server adds your games and your rating there."))
    return Screen.of(h2(alone(say, name)), *sections, more)
