"""A game's stored result in words. Whatever tells a result tells it through here."""

from dataclasses import replace
from itertools import pairwise

from discord import ButtonStyle

from bot.ai import LEVELS
from bot.engine import View
from bot.engine.rules import side_count
from bot.records.endings import Ending
from bot.store.ladder import Climb
from bot.store.results import Placing, Played, Result
from bot.tables.formats import RATED_TARGET, Board
from bot.tables.table import Table
from bot.ui.layout.controls import AtTable, Control
from bot.ui.layout.screen import Block, Button
from bot.ui.layout.text import chips, dotted, lines, signed, small
from bot.ui.pictures.final import final_picture
from bot.ui.screens.names import Names
from bot.ui.screens.parts import rating
from bot.ui.screens.story import Story
from bot.ui.words import Words
from bot.ui.words import outcome as words
from bot.ui.words.cards import LEVELS as LEVEL_NAMES


class Rematch(AtTable, name="rematch", label="Rematch", style=ButtonStyle.success):
    """Opens the rematch, or accepts it."""


class NextLevel(AtTable, name="next-level", style=ButtonStyle.success):
    """Opens a rematch against the level above."""


class Review(Control, name="review", label="Review"):
    game: int


class Replay(Control, name="replay", label="Replay"):
    game: int


class Record(Control, name="record", label="Record"):
    game: int


def afterwards(say: Words, table: Table) -> list[Button]:
    return [control(table.id).button(say) for control in (Review, Replay, Record) if table.revealed_seed]


def ending(table: Table, view: View, names: Names, pictured: bool) -> list[Block | None]:
    """The end of a game: who won, the score by hand, the best catch and the series."""
    say, result, catch = names.say, table.result, table.best_catch
    winners = result.winners if result and not result.voided else ()
    totals = table.totals if table.totals[-1] == view.scores else (*table.totals, view.scores)
    head, scores, *rest = _told(table, names, "## ")
    picture = final_picture(say, names.drawn, totals, winners, table.rules.target)
    caught = catch and names.tell(
        words.BEST_CATCH, catch.seat, cards=chips(catch.cards), points=catch.points, hand=catch.hand
    )
    series = say(words.SERIES, wins=dotted(*names.totals(_series(table)))) if table.series else None
    return [
        lines(head, scores),
        picture if pictured and view.move_number else None,
        lines(_last_points(table, view, names), caught, series, *rest),
        _climb(table, say),
    ]


def next_level(table: Table) -> str | None:
    """The level to try after a first win."""
    first_win = table.result and table.result.climb is Climb.FIRST_WIN
    return dict(pairwise(LEVELS)).get(table.level) if first_win else None


def _climb(table: Table, say: Words) -> str | None:
    if not (table.result and table.result.climb):
        return None
    level = say(LEVEL_NAMES[table.level])
    if table.result.climb is Climb.WITH_HINTS:
        return small(say(words.WON_WITH_HINTS, level=level))
    return lines(
        f"### {say(words.FIRST_WIN, level=level)}", None if next_level(table) else say(words.TOP_LEVEL)
    )


def _last_points(table: Table, view: View, names: Names) -> str | None:
    """Where the last points came from, since no next hand will show it."""
    hand = view.last_hand if table.ending is Ending.LAST_HAND else None
    if table.ending is Ending.PLAYED:  # It may have been pegged out in mid-hand.
        hand = view.this_hand
    if hand is None:
        return None
    return Story(replace(view, last_hand=hand), names, finished_early=table.finished_early).scored(hand)


def play_again(say: Words, table: Table) -> list[Button]:
    score = "–".join(map(str, _series(table))) if table.series else None
    # A rematch would keep two entrants from their next round.
    if table.ending is Ending.CHANNEL_GONE or table.format.in_tournament:
        return []
    label = dotted(say(Rematch.label), score)
    if level := next_level(table):
        climb = NextLevel(table.id).button(say, say(words.NEXT_LEVEL, level=say(LEVEL_NAMES[level])))
        return [climb, Rematch(table.id).button(say, label, ButtonStyle.secondary)]
    return [Rematch(table.id).button(say, label)]


def _series(table: Table) -> list[int]:
    """Each side's wins in the series. A partner who once left has fewer wins than the one who stayed."""
    sides = side_count(len(table.seats))
    return [max(table.series_now[side::sides]) for side in range(sides)]


def why_unrated(say: Words, table: Table) -> str | None:
    if table.place.is_dm:
        return say(words.IN_A_DM)
    if table.format.rated:
        return None
    why = {Board.NONE: words.CASUAL, Board.PRACTICE: words.PRACTICE, Board.MAIN: words.TOO_SHORT}
    return say(why[table.format.board], target=RATED_TARGET)


def headline(result: Result, names: Names) -> str:
    say, winners = names.say, result.winners
    if result.voided or not winners:
        aborted = result.placings and not any(placing.rivals for placing in result.placings)
        return say(words.VOIDED if result.voided else words.ABORTED if aborted else words.OVER)
    if len(winners) == 1:
        return names.tell(words.WINS, winners[0])
    if len({seat % len(result.scores) for seat in winners}) == 1:
        return say(words.PARTNERS_WIN, names=names.together(winners))
    return say(words.SHARED, names=say.all_of(names.each(winners)))


def verdict(table: Table, names: Names) -> str:
    """The result on one line, for a lock screen."""
    return dotted(*_told(table, names, "")[:2])


def who(placing: Placing, names: Names) -> str:
    """The person's name, and how they left if they did."""
    if not placing.walked_off:
        return names[placing.seat]
    if placing.resigned and not placing.rivals and not placing.played:
        return names.tell(words.LEFT, placing.seat)
    return names.tell(words.RESIGNED if placing.resigned else words.TIMED_OUT, placing.seat)


def outcome(table: Table, names: Names, heading: str = "## ") -> str:
    """How the game ended, and what each person takes from it."""
    return lines(*_told(table, names, heading))


def _told(table: Table, names: Names, heading: str) -> list[str | None]:
    result, say = table.result, names.say
    assert table.ending is not None
    if result and not result.voided and table.format.in_tournament:
        if table.ending is Ending.MODERATOR:
            return [heading + say(words.OVER), say(words.RULED)]
        if table.ending is Ending.ABANDONED and table.computers:
            return [heading + say(words.OVER), say(words.LOST_TO_COMPUTER)]
    if (
        table.ending is Ending.ABANDONED
        and not table.format.timed
        and not any(s.left for s in table.presences)
    ):
        return [heading + say(words.OVER), say(words.LEFT_A_WEEK)]
    if result is None or (table.ending in words.NO_RESULT and not result.voided):
        return [heading + say(words.OVER) if result else None, say(words.NO_RESULT[table.ending])]
    told: list[str | None] = [heading + headline(result, names), dotted(*names.totals(result.scores))]
    if result.voided:
        return [*told, say(words.VOID)]
    if table.ending is Ending.LAST_HAND:
        told.append(say(words.LAST_HAND))
    for placing in sorted(result.placings, key=lambda placing: placing.place):
        if not result.casual or placing.walked_off:
            told.append(f"- {who(placing, names)}: {_takings(result, placing, say)}")
    if any(placing.walked_off and placing.played < Played.A_HAND for placing in result.placings):
        told.append(small(say(words.FORFEIT if table.format.in_tournament else words.LEFT_EARLY)))
    return [*told, small(why_unrated(say, table))]


def _takings(result: Result, placing: Placing, say: Words) -> str:
    if not placing.rivals:
        return say(words.NO_MOVE if placing.walked_off and not placing.played else words.NOTHING)
    if result.casual:
        return say(words.LAST)
    board = words.PLAIN_POINTS if placing.seat in result.excluded else words.POINTS[result.practice]
    points = dotted(
        say(words.A_LOSS) if placing.walked_off else None,
        say(board, count=placing.points) if placing.points or not placing.walked_off else None,
    )
    if placing.seat not in result.skills:
        return points
    old, new = result.skills[placing.seat]
    return dotted(points, say(words.RATING, rating=rating(new), change=signed(new.rating - old.rating)))
