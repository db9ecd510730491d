"""Hints during a game, and the coach's reasons in words."""

from bot.ai.advice import Advice
from bot.ai.claims import Claim, Line, Reason
from bot.engine import Bid, Move, View
from bot.engine.cards import in_order
from bot.engine.deal import Phase
from bot.ui.layout.screen import Screen
from bot.ui.layout.text import chip, lines
from bot.ui.words import Words
from bot.ui.words import advice as words
from bot.ui.words.cards import SUITS


def hint_screen(say: Words, view: View, advice: Advice) -> Screen:
    reason = reason_text(advice.reason, say)
    if advice.discards:
        # The prices are those of single cards, and would not match the set.
        title = say(words.HINT_DISCARD, move=say.all_of(map(chip, in_order(advice.discards))))
        return Screen.of(lines(f"### {title}", reason, f"-# {say(words.FAIR)}"))
    title = say(
        words.HINT_PLAY if view.phase is Phase.PLAY else words.HINT_BID, move=move_name(advice.best, say)
    )
    prices = " · ".join(
        f"{move_name(option.move, say)} {say.tenths(option.points)}" for option in advice.options
    )
    return Screen.of(lines(f"### {title}", reason, prices, f"-# {say(words.PRICES)} {say(words.FAIR)}"))


def move_name(move: Move, say: Words) -> str:
    return say(words.BIDS[move]) if isinstance(move, Bid) else chip(move)


def reason_text(reason: Reason, say: Words) -> str:
    return " ".join(sentence(claim, say) for claim in reason)


def _line(line: Line, say: Words) -> str:
    return "; ".join(
        ", ".join(say(words.PLAYS[who], card=chip(card)) for who, card in trick) for trick in line
    )


def sentence(claim: Claim, say: Words) -> str:
    others = [move_name(move, say) for move in claim.others]
    return say(
        words.CLAIMS[claim.kind],
        move=move_name(claim.move, say),
        count=int(claim.number),
        number=claim.number,
        line=_line(claim.line, say),
        **({"all": say.all_of(others), "any": say.one_of(others)} if others else {}),
        **({"suit": say(SUITS[claim.suit])} if claim.suit else {}),
    )
