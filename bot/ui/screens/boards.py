"""The leaderboard, and one player's figures."""

from functools import partial

from discord import ButtonStyle

from bot.store.boards import Board, Line
from bot.store.people import Name
from bot.store.results import ALL_TIME
from bot.store.skill import PROVISIONAL_GAMES
from bot.store.stats import Stats
from bot.ui.pictures.chart import chart_picture, summary
from bot.ui.screen import Button, Option, Screen, Select, action, row
from bot.ui.screens.parts import rating
from bot.ui.text import counted, escaped, lines, signed, told_apart
from bot.ui.words import ENGLISH

ORDERS = ("points", "wins", "rating")


def board_screen(board: Board, private: bool = True) -> Screen:
    """A public copy has no controls, and does not single out whoever posted it."""
    rated = board.by == "rating"
    span = "all time" if board.season == ALL_TIME else f"season {board.season}"
    if rated:
        span = f"at the end of {span}" if 0 < board.season < board.current_season else "all time"
    shown = list({line.user_id: line for line in (*board.lines, board.own) if line}.values())
    apart = told_apart([Name(line.name, line.username) for line in shown])
    names = {
        line.user_id: f"{name[:26]} #{line.user_id % 10**4}"
        if apart.count(name) > 1 and line.user_id > 0
        else name
        for line, name in zip(shown, apart, strict=True)
    }
    heading = lines(
        "## Practice board" if board.practice else "## Leaderboard",
        f"-# By {board.by} · {span} · page {board.page + 1} of {board.pages}",
    )
    empty = "No rated games yet." if rated else "No finished games yet."
    standings = lines(*(_line(line, names) for line in board.lines)) or f"{empty} `/fives new` opens a table."
    provisional = f"-# A ? marks a rating from fewer than {PROVISIONAL_GAMES} games." if rated else None
    if not private:
        return Screen.of(heading, standings, provisional)

    to = partial(action, "ranking")
    own = f"Your place: {_line(board.own, names)}" if board.own else "You are not on this board yet."
    other = "Between people" if board.practice else "Practice board"
    return Screen.of(
        heading,
        standings,
        lines(own if board.lines else None, provisional),
        row(
            *(
                Button(by.title(), to(by), ButtonStyle.primary if by == board.by else ButtonStyle.secondary)
                for by in ORDERS
            )
        ),
        row(
            Button("Previous", to("back"), disabled=board.page == 0),
            Button("Next", to("on"), disabled=board.page + 1 == board.pages),
        )
        if board.pages > 1
        else None,
        row(
            None if rated else Button(other, to("other")),
            Button("Show the channel", to("share"), disabled=not board.lines),
        ),
        _seasons(board) if board.current_season > 1 else None,
        marks=(ORDERS.index(board.by), board.practice, board.season, board.page),
    )


def _seasons(board: Board) -> Select:
    seasons = [ALL_TIME, *range(board.current_season, 0, -1)[:24]]
    options = (Option(f"Season {n}" if n else "All time", str(n), chosen=n == board.season) for n in seasons)
    return Select(action("ranking", "season"), "Another season", tuple(options))


def _line(line: Line, names: dict[int, str]) -> str:
    who = f"`{line.place}.` **{escaped(names[line.user_id])}**"
    if line.skill:
        return f"{who} · {rating(line.skill)} · {counted(line.games, 'game')}"
    return f"{who} · {counted(line.points, 'point')} · won {line.wins:,}/{line.games:,}"


def stats_screen(stats: Stats, user_id: int, name: str, own: bool, played: bool) -> Screen:
    feats, (ahead, behind) = stats.feats, stats.head_to_head
    told = [
        f"## {escaped(name)}",
        f"-# {'Practice games' if stats.practice else 'Games between people'} · all time",
    ]
    if stats.games:
        run = f"{abs(stats.streak)} {'won' if stats.streak > 0 else 'lost'} in a row"
        told += [
            f"**{counted(stats.games, 'game')}** · {counted(stats.wins, 'win')} "
            f"({stats.wins / stats.games:.0%}) · {counted(stats.points, 'point')}",
            f"Streak: {run}",
            f"Caught: {counted(feats.tens, 'ten')} and {counted(feats.fives, 'five')} of trumps",
            _paid("Begged", feats.begs, feats.beg_margin),
            _paid("Stood", feats.stands, feats.stand_margin),
        ]
    else:
        told.append("No finished games here yet. `/fives new` opens a table.")
    if not own and stats.games:
        told.append(f"Against you: ahead in {counted(ahead, 'game')}, behind in {behind}")
    curve = tuple(stats.curve) if stats.skill.games and not stats.practice else ()
    if curve:
        told += [
            f"Rating: **{rating(stats.skill)}**{' (provisional)' * stats.skill.provisional}",
            f"-# {summary(ENGLISH, curve)}",
        ]
    other = "Games between people" if stats.practice else "Practice games"
    return Screen.of(
        lines(*told),
        chart_picture(ENGLISH, curve) if curve else None,
        row(Button(other, action("stats", user_id, int(not stats.practice)))) if played else None,
    )


def _paid(bid: str, times: int, margin: int) -> str:
    gain = f", for {signed(margin / times, 1)} points a hand against the best opponent" if times else ""
    return f"{bid} {counted(times, 'time')}{gain}"
