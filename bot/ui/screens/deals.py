"""An attempt at a set of deals of any kind: a deal in play, its score, and the scores at the end."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.club.daily.deals import PLAYER, view_of
from bot.engine import Move, View
from bot.engine.rules import STANDARD
from bot.engine.settled import Settled
from bot.sentences import Plural, Sentence
from bot.store.attempts import Attempt
from bot.store.deal_sets import DealSet
from bot.store.people import Name, Preferences
from bot.tables.table import Seat
from bot.ui.layout.audience import OnePerson, Secret
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import GOLD, Block, Screen, row
from bot.ui.layout.text import dotted, lines, margin, moment, small
from bot.ui.screens.hand import move_rows, turn_line
from bot.ui.screens.names import Names
from bot.ui.screens.personal import switch
from bot.ui.screens.rules import rules_screen
from bot.ui.screens.story import Story
from bot.ui.words import Words, capital

NEAR_PAR = 5
WARNING_SECONDS = 2 * 3600  # before the deals close, from when every screen says so
HOW = Sentence(
    "## How these deals work\n"
    "Single hands against the hard computer, with no clock, no hints and no taking back. A deal's score "
    "is your points less the computer's. **Par** is what the computer scores from your seat. Everyone gets "
    "the same cards, and the same answers to the same moves.\n"
    "The rules are those below, but each deal starts from 0 and ends with its hand."
)


class InAttempt(Control):
    """It is for the attempt's owner alone."""

    attempt: int


class OpenAttempt(InAttempt, name="daily-open", label=Sentence("My result")):
    """Shows an attempt as it stands, in a message of its own."""


class PlayDaily(InAttempt, name="daily-move"):
    number: int  # of the move that the player is looking at, counted through all the deals
    move: Move


class FinishDaily(InAttempt, name="daily-finish", label=Sentence("Finish hand"), style=ButtonStyle.success):
    number: int


class DailyMore(InAttempt, name="daily-more", label=Sentence("More")):
    """Shows the deal so far, and the hash."""


class NextDeal(InAttempt, name="daily-next", label=Sentence("Next deal"), style=ButtonStyle.success):
    """Goes on from a deal's score."""


class ReviewDaily(InAttempt, name="daily-review", label=Sentence("Review")):
    """Weighs the decisions of a finished attempt."""


class DailyRules(Control, name="daily-rules", label=Sentence("Rules")):
    """Explains these deals, and the standard game."""


class Unveil(Control, name="daily-deals", label=Sentence("Earlier deals")):
    """Opens a closed set's deals, in a message of their own."""

    set: int


class Sitting(NamedTuple):
    """An attempt as its player sees it now."""

    attempt: Attempt
    view: View
    names: Names
    title: str
    now: float
    pitch: str = ""  # shown under the title until the first move


def names_for(say: Words, user_id: int, name: Name) -> Names:
    return Names(say, [Seat(user_id, name.shown, username=name.username), Seat(None, "")], PLAYER)


def square(score: int, par: int) -> str:
    """A deal's mark against par. Each has its own shape, for those who cannot tell the colours apart."""
    return "⭐" if score > par else "🟩" if score == par else "🟡" if score >= par - NEAR_PAR else "🔻"


def which_deal(say: Words, attempt: Attempt) -> str:
    return say("Deal {deal} of {deals}", deal=len(attempt.lines), deals=len(attempt.set.deals))


def closing(say: Words, deals: DealSet) -> str:
    return say("closes {when}", when=moment(deals.closes_at))


def _heading(sitting: Sitting, titled: bool = True) -> str:
    """Which deal this is, of what, and if time is short when that closes."""
    say, deals = sitting.names.say, sitting.attempt.set
    warning = closing(say, deals) if sitting.now > deals.closes_at - WARNING_SECONDS else None
    return dotted(sitting.title * titled, which_deal(say, sitting.attempt), warning)


def deal_screen(sitting: Sitting, pictures: bool, settled: Settled | None = None) -> Secret:
    attempt, view, names = sitting[:3]
    say, story = names.say, Story(view, names, one_hand=True)
    opening = None if attempt.move_number else lines(f"### {sitting.title}", sitting.pitch)
    screen = Screen.of(
        lines(opening, small(_heading(sitting, titled=not opening))),
        story.picture(),
        lines(None if pictures else story.cards_in_words(), turn_line(story, settled)),
        row(FinishDaily(attempt.id, attempt.move_number).button(say)) if settled else None,
        *move_rows(say, view, lambda move: PlayDaily(attempt.id, attempt.move_number, move), to_move=True),
        row(DailyRules().button(say), DailyMore(attempt.id).button(say)),
        colour=None,
    )
    return Secret(OnePerson(attempt.user_id), screen if pictures else screen.without_picture())


def score_screen(sitting: Sitting) -> Secret:
    attempt, view, names = sitting[:3]
    say, score, pars = names.say, attempt.scores[-1], pars_of(attempt)
    assert view.last_hand is not None
    result = say(
        "{square} You **{score}** · par {par}",
        square=square(score, pars[-1]),
        score=margin(score),
        par=margin(pars[-1]),
    )
    so_far = say(
        "So far: **{total}**, against a par of {par}", total=margin(attempt.total), par=margin(sum(pars))
    )
    return _own(
        attempt,
        lines(f"**{_heading(sitting)}**", *_how_it_ended(sitting)),
        lines(f"### {result}", Story(view, names).points(view.last_hand), so_far if pars[1:] else None),
        row(NextDeal(attempt.id).button(say)),
    )


def done_screen(sitting: Sitting, *blocks: Block | None) -> Secret:
    """A finished attempt's scores, and under them the `blocks` that its kind adds."""
    attempt, view, names = sitting[:3]
    say = names.say
    assert view.last_hand is not None
    deals = (
        say(
            "{square} Deal {deal}: **{score}** · par {par}",
            square=square(score, par),
            deal=n,
            score=margin(score),
            par=margin(par),
        )
        for n, (score, par) in enumerate(zip(attempt.scores, pars_of(attempt), strict=True), 1)
    )
    total = say("Total **{total}** · par {par}", total=margin(attempt.total), par=margin(attempt.set.par))
    return _own(
        attempt,
        lines(f"## {sitting.title}", *deals),
        lines(*_how_it_ended(sitting), small(Story(view, names).points(view.last_hand))),
        lines(f"### {total}", capital(_against_par(say, attempt))),
        *blocks,
    )


def more_screen(attempt: Attempt, names: Names, preferences: Preferences) -> Screen:
    """What the deal's screen leaves out. It holds no card that has not been played."""
    say, story = names.say, Story(view_of(attempt), names)
    return Screen.of(
        None if attempt.between_deals else lines(f"### {which_deal(say, attempt)}", *story.so_far()),
        row(switch(say, preferences, "auto_play")),
        small(say("Secret's SHA-256 {hash}", hash=attempt.set.hash)),
    )


def how_screen(say: Words) -> Screen:
    return Screen.of(say(HOW), *rules_screen(say, STANDARD, Sentence("{rules} at this table")).blocks)


def _own(attempt: Attempt, *blocks: Block | None) -> Secret:
    return Secret(OnePerson(attempt.user_id), Screen.of(*blocks, colour=GOLD))


def pars_of(attempt: Attempt) -> list[int]:
    return [deal.par for deal in attempt.set.deals[: len(attempt.scores)]]


def _against_par(say: Words, attempt: Attempt) -> str:
    gap = attempt.total - attempt.set.par
    return say(
        Plural("{count} point better than par", "{count} points better than par")
        if gap > 0
        else Plural("{count} point short of par", "{count} points short of par")
        if gap
        else Sentence("level with par"),
        count=abs(gap),
    )


def _how_it_ended(sitting: Sitting) -> list[str | None]:
    """That the deal was finished early, or else its last two tricks, since the very last plays itself."""
    story, hand = Story(sitting.view, sitting.names), sitting.view.last_hand
    assert hand is not None
    if sitting.attempt.finished_early:
        return [small(story.say("The hand was finished early."))]
    return [small(story.taken(trick, hand.trumps)) for trick in hand.tricks[-2:]]
