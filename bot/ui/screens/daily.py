"""An attempt at the daily or at a challenge: a deal in play, its score, and the last screen."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from discord import ButtonStyle

from bot.club.daily.deals import PLAYER, view_of
from bot.engine import Move, View
from bot.engine.rules import STANDARD
from bot.engine.settled import Settled
from bot.store.attempts import Attempt
from bot.store.challenges import Challenge
from bot.store.daily import DailyLine, Form
from bot.store.deal_sets import DealSet
from bot.store.people import Name, Preferences
from bot.tables.table import Seat
from bot.ui.layout.audience import OnePerson, Secret
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import GOLD, Block, Button, Screen, row
from bot.ui.layout.text import channel, dotted, lines, margin, moment, plain, small
from bot.ui.screens.hand import move_rows, turn_line
from bot.ui.screens.names import Names, alone
from bot.ui.screens.personal import switch
from bot.ui.screens.rules import rules_screen
from bot.ui.screens.story import Story
from bot.ui.words import Sentence, Words, capital
from bot.ui.words import daily as words
from bot.ui.words.rules import AT_THIS_TABLE

NEAR_PAR = 5
CHALLENGES_SHOWN = 6
WARNING_SECONDS = 2 * 3600  # before the deals close, from when every screen says so


class OpenDaily(Control, name="daily", label="Daily", style=ButtonStyle.success):
    """Does what `/fives daily` does, from any message."""


class PlayToday(Control, name="daily-today", label="Play today's", style=ButtonStyle.success):
    """Opens today's deals, even while yesterday's can still be finished."""


class InAttempt(Control):
    """It is for the attempt's owner alone."""

    attempt: int


class OpenAttempt(InAttempt, name="daily-open", label="My result"):
    """Shows an attempt as it stands, in a message of its own."""


class PlayDaily(InAttempt, name="daily-move"):
    number: int  # of the move that the player is looking at, counted through all the deals
    move: Move


class FinishDaily(InAttempt, name="daily-finish", label="Finish hand", style=ButtonStyle.success):
    number: int


class DailyMore(InAttempt, name="daily-more", label="More"):
    """Shows the deal so far, and the hash."""


class NextDeal(InAttempt, name="daily-next", label="Next deal", style=ButtonStyle.success):
    """Goes on from a deal's score."""


class ReviewDaily(InAttempt, name="daily-review", label="Review"):
    """Weighs the decisions of a finished attempt."""


class Share(InAttempt, name="daily-share", label="Share", style=ButtonStyle.success):
    """Posts the result's one line."""


class DailyRules(Control, name="daily-rules", label="Rules"):
    """Explains the daily, and the standard game."""


class DailyBoard(Control, name="daily-board", label="Board"):
    """The board's marks say which span it shows, and which page."""

    to: Literal["today", "yesterday", "month", "last_month", "back", "on", "games"]


class BoardOfDay(Control, name="daily-board-of", label="Board"):
    """Opens one day's board, in a message of its own."""

    set: int


class Unveil(Control, name="daily-deals", label="Earlier deals"):
    """Opens a closed set's deals, in a message of their own."""

    set: int


class AskWhom(Control, name="challenge", label="Challenge a friend"):
    """Offers a menu of people."""


class PlayChallenge(Control, name="challenge-play", label="Play", style=ButtonStyle.success):
    """Begins or resumes one's own side. For the friend, it accepts."""

    set: int


class Sitting(NamedTuple):
    """An attempt as its player sees it now."""

    attempt: Attempt
    view: View
    names: Names
    title: str
    now: float


class Afterwards(NamedTuple):
    """What the last screen tells besides the scores."""

    standings: Sequence[DailyLine] | None  # None in a DM
    form: Form
    last_closed: DealSet | None
    challenges: Sequence[Challenge]  # the person's open ones


def names_for(say: Words, user_id: int, name: Name) -> Names:
    return Names(say, [Seat(user_id, name.shown, username=name.username), Seat(None, "")], PLAYER)


def title(say: Words, deals: DealSet) -> str:
    return say(words.DAILY, day=deals.day) if deals.day else say(words.CHALLENGE)


def square(score: int, par: int) -> str:
    """A deal's mark against par. Each has its own shape, for those who cannot tell the colours apart."""
    return "⭐" if score > par else "🟩" if score == par else "🟡" if score >= par - NEAR_PAR else "🔻"


def which_deal(say: Words, attempt: Attempt) -> str:
    return say(words.DEAL_OF, deal=len(attempt.lines), deals=len(attempt.set.deals))


def closing(say: Words, deals: DealSet) -> str:
    return say(words.CLOSES, when=moment(deals.closes_at))


def _heading(sitting: Sitting, titled: bool = True) -> str:
    """Which deal this is, of what, and if time is short when that closes."""
    say, deals = sitting.names.say, sitting.attempt.set
    warning = closing(say, deals) if sitting.now > deals.closes_at - WARNING_SECONDS else None
    return dotted(sitting.title * titled, which_deal(say, sitting.attempt), warning)


def deal_screen(sitting: Sitting, pictures: bool, settled: Settled | None = None) -> Secret:
    attempt, view, names = sitting[:3]
    say, story, deals = names.say, Story(view, names, one_hand=True), attempt.set
    opening = lines(
        f"### {sitting.title}",
        say(words.DUPLICATE_PITCH if deals.shuffled else words.PITCH if deals.day else words.CHALLENGE_PITCH),
    )
    screen = Screen.of(
        lines(
            None if attempt.move_number else opening, small(_heading(sitting, titled=attempt.move_number > 0))
        ),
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
    say, score, pars = names.say, attempt.scores[-1], _pars(attempt)
    assert view.last_hand is not None
    result = say(words.SCORE, square=square(score, pars[-1]), score=margin(score), par=margin(pars[-1]))
    so_far = say(words.SO_FAR, total=margin(attempt.total), par=margin(sum(pars)))
    return _own(
        attempt,
        lines(f"**{_heading(sitting)}**", *_how_it_ended(sitting)),
        lines(f"### {result}", Story(view, names).points(view.last_hand), so_far if pars[1:] else None),
        row(NextDeal(attempt.id).button(say)),
    )


def last_screen(sitting: Sitting, after: Afterwards) -> Secret:
    attempt, say, standings = sitting.attempt, sitting.names.say, after.standings
    day_is_over = sitting.now >= attempt.set.ends_at
    in_server = standings is not None
    own = next((one for one in standings or () if one.user_id == attempt.user_id), None)
    place = own and standings and say(words.PLACE, place=own.place, count=len(standings))
    shared = attempt.shared and in_server
    return _own(
        attempt,
        *_summary(sitting),
        lines(
            place or (None if in_server else say(words.NO_PLACE)),
            say(words.STREAK, count=after.form.streak),
            None
            if day_is_over
            else small(
                say(words.NEXT_DAY, time=moment(attempt.set.ends_at, "t"), when=moment(attempt.set.ends_at))
            ),
        ),
        *(
            row(PlayChallenge(one.set.id).button(say, say(words.AGAINST, name=plain(side.name.shown))))
            for one in after.challenges[:CHALLENGES_SHOWN]
            for side in one.sides
            if side.user_id != attempt.user_id
        ),
        row(PlayToday().button(say)) if day_is_over else None,
        row(
            ReviewDaily(attempt.id).button(say),
            BoardOfDay(attempt.set.id).button(say) if in_server else None,
            DailyMore(attempt.id).button(say),
        ),
        row(Unveil(after.last_closed.id).button(say)) if after.last_closed else None,
        # Share comes last, below where a second tap on the last card would land.
        row(
            Share(attempt.id).button(say, say(words.SHARED) if shared else "", disabled=shared),
            AskWhom().button(say) if in_server else None,
        ),
    )


def side_done_screen(sitting: Sitting, challenge: Challenge | None) -> Secret:
    """The last screen of one side of a challenge."""
    say, attempt, fate = sitting.names.say, sitting.attempt, None
    if challenge and attempt.set.closed:
        fate = None if challenge.friend.attempt else say(why_unplayed(challenge))
    elif challenge:
        sentence = words.RESULT_TO_COME if challenge.friend.attempt else words.RESULT_IF_ACCEPTED
        fate = say(sentence, channel=channel(challenge.channel_id), when=moment(attempt.set.ends_at))
    return done_screen(sitting, fate)


def done_screen(sitting: Sitting, fate: str | None, *buttons: Button | None) -> Secret:
    """A finished attempt's scores, and what comes of them."""
    review = ReviewDaily(sitting.attempt.id).button(sitting.names.say)
    return _own(sitting.attempt, *_summary(sitting), fate, row(review, *buttons))


def why_unplayed(challenge: Challenge) -> Sentence:
    return words.DECLINED if challenge.declined else words.WITHDRAWN if challenge.withdrawn else words.LAPSED


def share_line(say: Words, attempt: Attempt, name: Name) -> str:
    """The result on one line. It leaves out par, which would tell others how the cards lie."""
    return say(
        words.SHARE_LINE,
        squares="".join(map(square, attempt.scores, _pars(attempt))),
        name=alone(say, name),
        total=margin(attempt.total),
        day=attempt.set.day,
    )


def more_screen(attempt: Attempt, names: Names, preferences: Preferences) -> Screen:
    """What the deal's screen leaves out. It holds no card that has not been played."""
    say, story = names.say, Story(view_of(attempt), names)
    return Screen.of(
        None if attempt.between_deals else lines(f"### {which_deal(say, attempt)}", *story.so_far()),
        row(switch(say, preferences, "auto")),
        small(say(words.HASH, hash=attempt.set.hash)),
    )


def how_screen(say: Words) -> Screen:
    return Screen.of(say(words.HOW), *rules_screen(say, STANDARD, AT_THIS_TABLE).blocks)


def _own(attempt: Attempt, *blocks: Block | None) -> Secret:
    return Secret(OnePerson(attempt.user_id), Screen.of(*blocks, colour=GOLD))


def _pars(attempt: Attempt) -> list[int]:
    return [deal.par for deal in attempt.set.deals[: len(attempt.scores)]]


def _against_par(say: Words, attempt: Attempt) -> str:
    gap = attempt.total - attempt.set.par
    return say(words.OVER_PAR if gap > 0 else words.UNDER_PAR if gap else words.AT_PAR, count=abs(gap))


def _how_it_ended(sitting: Sitting) -> list[str | None]:
    """That the deal was finished early, or else its last two tricks, since the very last plays itself."""
    story, hand = Story(sitting.view, sitting.names), sitting.view.last_hand
    assert hand is not None
    if sitting.attempt.finished_early:
        return [small(story.say(words.FINISHED_EARLY))]
    return [small(story.taken(trick, hand.trumps)) for trick in hand.tricks[-2:]]


def _summary(sitting: Sitting) -> list[str]:
    attempt, view, names = sitting[:3]
    say = names.say
    assert view.last_hand is not None
    deals = (
        say(words.DEAL_SCORE, square=square(score, par), deal=n, score=margin(score), par=margin(par))
        for n, (score, par) in enumerate(zip(attempt.scores, _pars(attempt), strict=True), 1)
    )
    total = say(words.TOTAL, total=margin(attempt.total), par=margin(attempt.set.par))
    return [
        lines(f"## {sitting.title}", *deals),
        lines(*_how_it_ended(sitting), small(Story(view, names).points(view.last_hand))),
        lines(f"### {total}", capital(_against_par(say, attempt))),
    ]
