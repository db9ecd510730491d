"""Hints during a game, and the review after it."""

from babel.numbers import format_decimal

from bot.ai.advice import Advice
from bot.ai.claims import Claim, Line, Reason
from bot.ai.judging import AS_GOOD, Judgement
from bot.ai.review import Mistake, Review
from bot.engine import Bid, Move, View
from bot.engine.cards import in_order
from bot.engine.deal import Phase
from bot.ui.layout.screen import Screen
from bot.ui.layout.text import chip, chips, lines
from bot.ui.screens.names import Names
from bot.ui.words import Words
from bot.ui.words import advice as words
from bot.ui.words.cards import SUITS


def hint_screen(say: Words, view: View, advice: Advice) -> Screen:
    reason = _reason(advice.reason, say)
    if advice.discards:
        # The prices are those of single cards, and would not match the set.
        title = say(words.HINT_DISCARD, move=say.all_of(map(chip, in_order(advice.discards))))
        return Screen.of(lines(f"### {title}", reason, f"-# {say(words.FAIR)}"))
    title = say(words.HINT_PLAY if view.phase is Phase.PLAY else words.HINT_BID, move=_name(advice.best, say))
    prices = " · ".join(f"{_name(option.move, say)} {say.tenths(option.points)}" for option in advice.options)
    return Screen.of(lines(f"### {title}", reason, prices, f"-# {say(words.PRICES)} {say(words.FAIR)}"))


def review_screen(say: Words, title: str, review: Review, names: Names) -> Screen:
    return Screen.of(
        lines(f"## {title}", _summary(review, say)),
        *(_mistake(mistake, names, say) for mistake in review.mistakes),
        f"-# {say(words.JUDGED)}",
    )


def points_a_decision(say: Words, given_away: float, judged: int) -> str:
    """The figure alone. Noise may take a good player's sum below 0, which is shown as 0."""
    return format_decimal(max(0, given_away / judged), "0.00", say.locale)


def judgement_text(say: Words, judgement: Judgement) -> str:
    """The answer to a move that is tried again. It does not name the better move."""
    move = _name(judgement.move, say)
    if judgement.accepted:
        return say(words.ACCEPTED, move=move)
    cost = say(words.COSTS, move=move, cost=judgement.cost) if judgement.cost >= AS_GOOD else None
    return lines(cost, _reason(judgement.reason, say))


def _summary(review: Review, say: Words) -> str:
    if not review.judged:
        return say(words.NO_DECISIONS)
    rate, found = points_a_decision(say, review.given_away, review.judged), len(review.mistakes)
    return lines(
        f"{say(words.WEIGHED, count=review.judged)} {say(words.GIVEN_AWAY, points=rate)}",
        say(words.COSTLIEST, count=found) if found else say(words.NO_MISTAKES),
    )


def _mistake(mistake: Mistake, names: Names, say: Words) -> str:
    view = mistake.view
    when, held, better = {
        Phase.PLAY: (words.IN_TRICK, words.HELD, words.BETTER_PLAY),
        Phase.DISCARD: (words.BEFORE_PLAY, words.HELD, words.BETTER_DISCARD),
    }.get(view.phase, (words.BEFORE_PLAY, words.HELD_BIDDING, words.BETTER_BID))
    return lines(
        f"### {say(when, hand=view.hand_number, trick=len(view.tricks) + 1, cost=mistake.cost)}",
        say(held, suit=say(SUITS[view.trumps]), cards=chips(view.hand)),
        " ".join(
            say(words.FOLLOWED if place else words.LED, name=names[seat], card=chip(card))
            for place, (seat, card) in enumerate(view.trick.plays)
        ),
        say(better, played=_name(mistake.played, say), better=_name(mistake.better, say)),
        _reason(mistake.reason, say),
    )


def _name(move: Move, say: Words) -> str:
    return say(words.BIDS[move]) if isinstance(move, Bid) else chip(move)


def _reason(reason: Reason, say: Words) -> str:
    return " ".join(sentence(claim, say) for claim in reason)


def _line(line: Line, say: Words) -> str:
    return "; ".join(
        ", ".join(say(words.PLAYS[who], card=chip(card)) for who, card in trick) for trick in line
    )


def sentence(claim: Claim, say: Words) -> str:
    others = [_name(move, say) for move in claim.others]
    return say(
        words.CLAIMS[claim.kind],
        move=_name(claim.move, say),
        count=int(claim.number),
        number=claim.number,
        line=_line(claim.line, say),
        **({"all": say.all_of(others), "any": say.one_of(others)} if others else {}),
        **({"suit": say(SUITS[claim.suit])} if claim.suit else {}),
    )
