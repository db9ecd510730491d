"""A game's stored result in words, for every screen and notification that reports one."""

from dataclasses import replace
from itertools import pairwise

from discord import ButtonStyle

from bot.ai import LEVELS
from bot.engine import View
from bot.features.links import OpenReview, Record, Replay, ShowTournament
from bot.features.play.screens.parts import rating
from bot.features.play.screens.story import Story
from bot.records.endings import Ending
from bot.sentences import About, Plural, Sentence
from bot.store.ladder import Climb
from bot.store.results import Placing, Played, Result
from bot.tables.formats import RATED_TARGET, Board
from bot.tables.table import Table
from bot.ui.controls import AtTable
from bot.ui.names import Names
from bot.ui.pictures.charts import final_picture
from bot.ui.screen import GOLD, GREY, Block, Screen, rows
from bot.ui.text import LEVELS as LEVEL_NAMES
from bot.ui.text import chips, dotted, h3, lines, signed, small
from bot.ui.words import Words

NO_RESULT = {
    Ending.ABANDONED: Sentence("Everyone was away, so the game was closed without a result."),
    Ending.MODERATOR: Sentence("A moderator ended the game without a result."),
    Ending.CHANNEL_GONE: Sentence(
        "The game was closed without a result: its channel was deleted, or I was removed."
    ),
    Ending.RESTORED: Sentence("The game was closed without a result: I was restored from a backup."),
    Ending.CANCELLED: Sentence("The lobby was cancelled."),
    Ending.EXPIRED: Sentence("The lobby closed because nobody started the game."),
    Ending.DAMAGED: Sentence("The game could not be loaded, and was closed without a result."),
}
POINTS = {  # by whether it was practice
    False: Plural("{count} point to the leaderboard", "{count} points to the leaderboard"),
    True: Plural("{count} point to the practice board", "{count} points to the practice board"),
}


class Rematch(AtTable, name="rematch", label=Sentence("Rematch"), style=ButtonStyle.success):
    """Opens the rematch, or accepts it."""


class LivelyRematch(AtTable, name="lively", label=Sentence("Lively rematch"), style=ButtonStyle.primary):
    """Opens a rematch with lively deals, or accepts it."""


class NextLevel(AtTable, name="next-level", style=ButtonStyle.primary):
    """Opens a rematch against the level above."""


def result_screen(table: Table, view: View, names: Names, pictured: bool, in_dm: bool = False) -> Screen:
    """The last screen of a game, for its table or for a hand."""
    say = names.say
    offers = [Rematch(table.id).button(say)]
    if level := next_level(table):
        offers.append(
            NextLevel(table.id).button(say, say("Next level: {level}", level=say(LEVEL_NAMES[level])))
        )
    dull = not table.rules.lively and 2 * table.dull_hands > len(table.totals) - 1 > 0
    if dull:
        offers.append(LivelyRematch(table.id).button(say))
    if table.format.in_tournament:  # A rematch would keep two entrants from their next round.
        offers = [] if in_dm else [ShowTournament().button(say)]
    elif table.ending is Ending.CHANNEL_GONE:
        offers = []
    why_lively = say("Most of these hands needed no card. Lively deals always have something to fight for.")
    return Screen.of(
        *_result_blocks(table, view, names, pictured),
        small(why_lively) if dull and offers[1:] else None,
        *rows(offers),
        # These harmless buttons come last, where a double tap on the last card would land.
        *rows([each(table.id).button(say) for each in (OpenReview, Replay, Record) if table.revealed_seed]),
        colour=GOLD if table.ending and table.ending.counts else GREY,
    )


def _result_blocks(table: Table, view: View, names: Names, pictured: bool) -> list[Block | None]:
    """The end of a game: who won, the score by hand, the best catch and the score for all time."""
    say, result, catch = names.say, table.result, table.best_catch
    winners = result.winners if result and not result.voided else ()
    totals = table.totals if table.totals[-1] == view.scores else (*table.totals, view.scores)
    head, scores, *rest = _told(table, names, "## ")
    picture = final_picture(say, names.drawn, totals, winners, table.rules.target)
    caught = catch and names.tell(
        About(
            Sentence("Best catch: {name} caught {cards} for **+{points}** in hand {hand}."),
            Sentence("Best catch: you caught {cards} for **+{points}** in hand {hand}."),
        ),
        catch.seat,
        cards=chips(catch.cards),
        points=catch.points,
        hand=catch.hand,
    )
    return [
        lines(head, scores),
        picture if pictured and view.move_number else None,
        lines(_last_points(table, view, names), caught, *rest, _all_time(table, names)),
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
        return small(
            say("A win with hints. The first win on {level} without them is still to come.", level=level)
        )
    return lines(
        h3(say("🪜 A first win on {level}!", level=level)),
        None if next_level(table) else say("There is no higher level."),
    )


def _last_points(table: Table, view: View, names: Names) -> str | None:
    """The last hand's points, which no next hand will show."""
    hand = view.last_hand if table.ending is Ending.LAST_HAND else None
    if table.ending is Ending.PLAYED:  # With the peg rule, a game can end in mid-hand.
        hand = view.this_hand
    if hand is None:
        return None
    return Story(replace(view, last_hand=hand), names, finished_early=table.finished_early).scored(hand)


def _all_time(table: Table, names: Names) -> str | None:
    """All-time scores between opponents: the reader's own on a hand, and the public ones on the table."""
    told = []
    for (one, other), (won, lost), listed in table.rivalries:
        if names.reader == other:
            one, other, won, lost = other, one, lost, won
        if one == names.reader or (names.reader is None and listed):
            told.append(f"{names[one]} **{won}–{lost}** {names[other]}")
    return names.say("All time: {scores}", scores=dotted(*told)) if told else None


def why_unrated(say: Words, table: Table) -> str | None:
    if table.place.is_dm:
        return say("Practice: a game in a DM reaches no board.")
    if table.format.rated:
        return None
    why = {
        Board.NONE: Sentence("Casual: this game reaches no board and is not rated."),
        Board.PRACTICE: Sentence("Practice: a game against computers has its own board, and is not rated."),
        Board.MAIN: Sentence("Not rated, as a computer has a seat.")
        if table.computers
        else Sentence("Not rated: only a game to {target} or more is."),
    }
    return say(why[table.format.board], target=RATED_TARGET)


def headline(result: Result, names: Names) -> str:
    say, winners = names.say, result.winners
    if result.voided:
        return say("Result voided")
    if not winners:
        aborted = result.placings and not any(placing.rivals for placing in result.placings)
        return say("Game aborted") if aborted else say("Game over")
    if len(winners) == 1:
        return names.tell(About(Sentence("🏆 {name} wins"), Sentence("🏆 You win")), winners[0])
    if len({seat % len(result.scores) for seat in winners}) == 1:
        return say("🏆 {names} win", names=names.together(winners))
    return say("🏆 {names} share the win", names=say.all_of(names.each(winners)))


def verdict(table: Table, names: Names) -> str:
    """The result on one line, for a notification."""
    return dotted(*_told(table, names, "")[:2])


def who(placing: Placing, names: Names) -> str:
    """The person's name, and how they left if they did."""
    if not placing.walked_off:
        return names[placing.seat]
    if placing.resigned and not placing.rivals and not placing.played:
        return names.tell(About(Sentence("{name} left"), Sentence("You left")), placing.seat)
    if placing.resigned:
        return names.tell(About(Sentence("{name} resigned"), Sentence("You resigned")), placing.seat)
    return names.tell(About(Sentence("{name} timed out"), Sentence("You timed out")), placing.seat)


def outcome(table: Table, names: Names, heading: str = "## ") -> str:
    """How the game ended, and what each person takes from it."""
    return lines(*_told(table, names, heading))


def _told(table: Table, names: Names, heading: str) -> list[str | None]:
    """A result's lines: a heading, then the scores or why there are none, then the details."""
    result, say = table.result, names.say
    assert table.ending is not None
    if result is None:
        return [None, say(NO_RESULT[table.ending])]
    if table.ending in NO_RESULT and not result.voided:
        return [heading + say("Game over"), say(_why_no_result(table, table.ending))]
    told: list[str | None] = [heading + headline(result, names), dotted(*names.totals(result.scores))]
    if result.voided:
        return [*told, say("A moderator has voided this result. It counts for nothing.")]
    if table.ending is Ending.LAST_HAND:
        told.append(say("The round's time was up, so the game ended with that hand."))
    for placing in sorted(result.placings, key=lambda placing: placing.place):
        if not result.casual or placing.walked_off:
            told.append(f"- {who(placing, names)}: {_earned(result, placing, say)}")
    if any(placing.walked_off and placing.played < Played.A_HAND for placing in result.placings):
        forfeit = Sentence("A forfeit counts in the tournament, and gives no points on the leaderboard.")
        early = Sentence("Leaving before a whole hand gives nobody else points or a win.")
        told.append(small(say(forfeit if table.format.in_tournament else early)))
    return [*told, small(why_unrated(say, table))]


def _why_no_result(table: Table, ending: Ending) -> Sentence:
    if ending is Ending.MODERATOR and table.format.in_tournament:
        return Sentence(
            "A moderator ended the game. It reaches no board, "
            "and the tournament's standings show who has its point."
        )
    if ending is Ending.ABANDONED and table.format.in_tournament and table.computers:
        return Sentence("The player was away, so the computer has the point in the tournament.")
    if ending is Ending.ABANDONED and not table.format.timed and not any(s.left for s in table.presences):
        return Sentence("No move was made for a week, so the game was closed without a result.")
    return NO_RESULT[ending]


def _earned(result: Result, placing: Placing, say: Words) -> str:
    if not placing.rivals:
        return say("no move made") if placing.walked_off and not placing.played else say("no points")
    if result.casual:
        return say("last place")
    bare = Plural("{count:,} point", "{count:,} points")  # for someone who is kept off the boards
    board = bare if placing.seat in result.excluded else POINTS[result.practice]
    points = dotted(
        say("a loss") if placing.walked_off else None,
        say(board, count=placing.points) if placing.points or not placing.walked_off else None,
    )
    if placing.seat not in result.skills:
        return points
    old, new = result.skills[placing.seat]
    return dotted(
        points, say("rating {rating} ({change})", rating=rating(new), change=signed(new.rating - old.rating))
    )
