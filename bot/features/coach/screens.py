"""A review, trying a mistake again, and the parts of a player's stats that show their progress."""

from collections.abc import Sequence
from typing import NamedTuple

from babel.numbers import format_decimal
from discord import ButtonStyle

from bot.ai import LEVELS
from bot.ai.judging import AS_GOOD, Judgement
from bot.ai.review import Mistake, Review
from bot.engine import Move
from bot.engine.deal import Phase
from bot.features.coach.hints import move_name, reason_text
from bot.features.coach.store import Reviewed, Source
from bot.features.play.screens.hand import move_rows, turn_line
from bot.features.play.screens.story import Story
from bot.sentences import Plural, Sentence
from bot.store.ladder import Hints, Record
from bot.ui.controls import Control
from bot.ui.names import Names
from bot.ui.screen import Block, Button, Screen, row
from bot.ui.text import LEVELS as LEVEL_NAMES
from bot.ui.text import SUITS, bold, chips, dotted, h2, h3, lines, small
from bot.ui.words import Words

WEIGHED = Plural("I weighed {count} decision of yours.", "I weighed {count} decisions of yours.")
GIVEN_AWAY = Sentence("You gave away about **{points}** points a decision.")
METHOD = Sentence("Judged on what you could see at the time. A difference that may be chance is left out.")
REVIEWS_SHOWN = 10
RUNGS = {
    Hints.NONE: Sentence("won {wins:,} of {games:,}"),
    Hints.TAKEN: Sentence("with hints, {wins:,} of {games:,}"),
    Hints.UNRECORDED: Sentence("before hints were noted, {wins:,} of {games:,}"),
}


class InReview(Control):
    source: Source
    subject: int  # the game's id, or the attempt's


class AtMistake(InReview):
    decision: int  # its index among all the player's decisions


class BackToReview(InReview, name="to-review", label=Sentence("Back to the review")): ...


class TryAgain(AtMistake, name="try-again", label=Sentence("Try again"), style=ButtonStyle.success): ...


class TryMove(AtMistake, name="try"):
    move: Move


class SeeMove(AtMistake, name="see-move", label=Sentence("See in the replay")): ...


class Subject(NamedTuple):
    """The game, or the attempt at a set of deals, that a review is of."""

    source: Source
    id: int
    title: str
    names: Names
    has_replay: bool = True  # Deals that others may still play have none.


def review_screen(subject: Subject, review: Review) -> Screen:
    say = subject.names.say
    mistakes: list[Block | None] = []
    for mistake in review.mistakes:
        again = TryAgain(subject.source, subject.id, mistake.index).button(say)
        mistakes += [_mistake(subject, mistake), row(again, _replay_button(subject, mistake))]
    waiting = say("The replay opens when these deals close.") if mistakes and not subject.has_replay else None
    heading = lines(h2(subject.title), _summary(review, say))
    return Screen.of(heading, *mistakes, lines(small(say(METHOD)), small(waiting)))


def try_screen(
    subject: Subject, review: Review, mistake: Mistake, tried: Move | None, pictured: bool
) -> Screen:
    """The position as the player saw it, and the answer to the move that they have just `tried`."""
    say, view, at = subject.names.say, mistake.view, (subject.source, subject.id)
    story = Story(view, subject.names, one_hand=subject.source == "deals")
    place = review.mistakes.index(mistake)
    judgement = mistake.judgement(tried) if tried else None
    solved = bool(judgement and judgement.accepted)
    onward = [
        TryAgain(*at, later.index).button(say, say("Next mistake"), None if solved else ButtonStyle.secondary)
        for later in review.mistakes[place + 1 : place + 2]
    ]
    task = say("**Which card do you discard?**") if view.phase is Phase.DISCARD else turn_line(story)
    chosen = say("In the game you chose {played}. Find a better move.", played=move_name(mistake.played, say))
    title = say("Mistake {number} of {mistakes}", number=place + 1, mistakes=len(review.mistakes))
    # Who took a trick is left out, to keep its line short on a phone: they lead the next.
    earlier = (f"{number}. {story.plays(trick)}" for number, trick in enumerate(view.tricks, 1))
    # A chat is anchored at its foot, so the answers come and go above the cards.
    return Screen.of(
        lines(h3(title), story.deal(), *earlier),
        story.picture() if pictured else lines(story.position(), story.cards_in_words()),
        _answer(say, mistake, judgement) if judgement else lines(chosen, task),
        *move_rows(say, view, lambda move: TryMove(*at, mistake.index, move), to_move=True),
        row(*onward, _replay_button(subject, mistake)),
        row(BackToReview(*at).button(say, style=ButtonStyle.success if solved and not onward else None)),
        colour=None,
    )


def _mean_cost(say: Words, given_away: float, judged: int) -> str:
    """The mean points given away, as text. Noise may take a good player's below 0, which is shown as 0."""
    return format_decimal(max(0, given_away / judged), "0.00", say.locale)


def _replay_button(subject: Subject, mistake: Mistake) -> Button | None:
    control = SeeMove(subject.source, subject.id, mistake.index)
    return control.button(subject.names.say) if subject.has_replay else None


def judgement_text(say: Words, judgement: Judgement) -> str:
    """What a move that is tried is worth. It does not name the better move."""
    verdict = Sentence("**{move} is not the best.**")
    if judgement.accepted:
        verdict = Sentence("**{move} is a good move.** Nothing else is clearly better.")
    elif judgement.cost >= AS_GOOD:
        verdict = Sentence("**{move} costs about {cost:.1f} points.**")
    told = say(verdict, move=move_name(judgement.move, say), cost=judgement.cost)
    return lines(told, reason_text(judgement.reason, say))


def _answer(say: Words, mistake: Mistake, judgement: Judgement) -> str:
    if judgement.accepted:
        return lines(f"✅ {judgement_text(say, judgement)}", reason_text(mistake.reason, say))
    again = say("Try another, or uncover the answer: {better}", better=_covered(mistake, say))
    return lines(f"❌ {judgement_text(say, judgement)}", small(again))


def _covered(mistake: Mistake, say: Words) -> str:
    """The better move as a spoiler, so that there is still something to find."""
    return f"||{move_name(mistake.better, say)}||"


def _summary(review: Review, say: Words) -> str:
    if not review.judged:
        return say("You had no decision to weigh: every move of yours was forced, or made for you.")
    rate, found = _mean_cost(say, review.given_away, review.judged), len(review.mistakes)
    return lines(
        f"{say(WEIGHED, count=review.judged)} {say(GIVEN_AWAY, points=rate)}",
        say(Plural("This cost the most.", "These cost the most."), count=found)
        if found
        else say("I found no clear mistake."),
    )


def _mistake(subject: Subject, mistake: Mistake) -> str:
    view, names, say = mistake.view, subject.names, subject.names.say
    when = Sentence("Hand {hand}, before play: about {cost:.1f} points")
    held = Sentence("With {suit} as trumps, you held {cards}")
    if view.phase is Phase.PLAY:
        when = Sentence("Hand {hand}, trick {trick}: about {cost:.1f} points")
        better = Sentence("You played {played}. **Better: {better}.**")
    elif view.phase is Phase.DISCARD:
        better = Sentence("You discarded {played}. **Better: {better}.**")
    else:
        held = Sentence("With {suit} proposed as trumps, you held {cards}")
        better = Sentence("You chose {played}. **Better: {better}.**")
    return lines(
        h3(say(when, hand=view.hand_number, trick=len(view.tricks) + 1, cost=mistake.cost)),
        say(held, suit=say(SUITS[view.trumps]), cards=chips(view.hand)),
        Story(view, names).news() if view.trick.plays else None,
        say(better, played=move_name(mistake.played, say), better=_covered(mistake, say)),
        reason_text(mistake.reason, say),
    )


def ladder(say: Words, record: Record) -> str | None:
    """A person's wins against each level of the computer."""

    def rung(level: str) -> str:
        told = []
        for hints, sentence in RUNGS.items():
            wins, losses = record[level, hints, True], record[level, hints, False]
            if wins or losses:
                told.append(say(sentence, wins=wins, games=wins + losses))
        mark = "✅" if record[level, Hints.NONE, True] else "⬜"
        games = dotted(*told) or say("not played yet")
        return f"{mark} {say(LEVEL_NAMES[level])}: {games}"

    return lines(bold(say("Against the computer")), *map(rung, LEVELS)) if record else None


def trend(say: Words, reviews: Sequence[Reviewed]) -> str | None:
    """Compares the later half of a person's reviews with the earlier, as one game alone is mostly noise."""
    if not reviews:
        return small(say("Press Review after a game, and your progress shows here."))

    def rate(some: Sequence[Reviewed]) -> str:
        return _mean_cost(say, sum(one.given_away for one in some), sum(one.judged for one in some))

    earlier, later = reviews[: len(reviews) // 2], reviews[len(reviews) // 2 :]
    now = Plural("**{points}** in {count} review so far", "**{points}** over your last {count} reviews")
    then = Plural("{points} over the {count} before it", "{points} over the {count} before them")
    halves = (
        say(text, points=rate(half), count=len(half))
        for text, half in ((now, later), (then, earlier))
        if half
    )
    figures = " → ".join(rate([one]) for one in reviews)
    return lines(
        bold(say("Points given away for each decision")),
        dotted(*halves),
        small(say("Oldest first: {figures}. Less is better. Only you see this.", figures=figures)),
    )
