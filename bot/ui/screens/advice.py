"""Hints during a game, and the review after it."""

from collections.abc import Sequence

from bot.ai.advice import Advice
from bot.ai.review import Mistake, Review
from bot.engine import Card, Move, View
from bot.engine.deal import Phase
from bot.ui.screen import Screen
from bot.ui.story import Story
from bot.ui.text import chip, chips, counted, lines, signed, with_chips


def _doing(view: View, move: Move) -> str:
    if not isinstance(move, Card):
        return str(move)
    return f"{'discard' if view.phase is Phase.DISCARD else 'play'} {chip(move)}"


def hint_screen(view: View, advice: Advice) -> Screen:
    return Screen.of(
        lines(
            f"### Hint: {_doing(view, advice.best)}",
            with_chips(advice.reason),
            " · ".join(f"{chip(option.move)} {signed(option.points, 1)}" for option in advice.options),
            "-# Your expected points from the rest of this hand, less your opponents'. "
            "Worked out from only the cards that you can see.",
        )
    )


def review_screen(game_id: int, review: Review, names: Sequence[str]) -> Screen:
    verdict = "These cost the most." if review.mistakes else "None was clearly a mistake."
    return Screen.of(
        lines(
            f"## Review of game {game_id}",
            f"I weighed {counted(review.judged, 'decision')} of yours. {verdict}"
            if review.judged
            else "You had no decision to weigh: every move of yours was forced, or made for you.",
        ),
        *(_mistake(mistake, names) for mistake in review.mistakes),
        "-# Judged on what you could see at the time. A difference that may be chance is left out.",
    )


def _mistake(mistake: Mistake, names: Sequence[str]) -> str:
    view = mistake.view
    story = Story(view, names)
    when = f"trick {len(view.tricks) + 1}" if view.phase is Phase.PLAY else "before play"
    return lines(
        f"### Hand {view.hand_number}, {when}: about {mistake.cost:.1f} points",
        f"{story.trumps()}. You held {chips(view.hand)}",
        story.trick(),
        f"You chose to {_doing(view, mistake.played)}. **Better: {_doing(view, mistake.better)}.**",
        with_chips(mistake.reason),
    )
