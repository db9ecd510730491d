"""The hint screen, and the wording of the reasons that hints and reviews give."""

from bot.ai.advice import Advice
from bot.ai.reasons import Claim, ClaimKind, Reason
from bot.engine import Bid, Move, View
from bot.engine.cards import in_order
from bot.engine.deal import Phase
from bot.ui.layout.screen import Screen
from bot.ui.layout.text import chip, lines
from bot.ui.words import Words
from bot.ui.words import advice as words
from bot.ui.words.cards import SUITS

MOST_REASONS = 2


def hint_screen(say: Words, view: View, advice: Advice) -> Screen:
    reason = lines(*_why_not(advice, say), _as_good(advice, say))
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


def _why_not(advice: Advice, say: Words) -> list[str]:
    """A line on each of the nearest worse moves, leaving out those whose fault has been told already."""
    reasons: dict[ClaimKind, Reason] = {}
    for option in advice.options:
        if not option.accepted:
            reasons.setdefault(option.reason[0].kind, option.reason)
    if len(reasons) > 1:
        reasons.pop(ClaimKind.BEHIND, None)  # It says no more than the prices do.
    return [
        f"{say(words.WHY_NOT, move=move_name(reason[0].move, say))} {reason_text(reason, say)}"
        for reason in [*reasons.values()][:MOST_REASONS]
    ]


def _as_good(advice: Advice, say: Words) -> str | None:
    """A line on the other moves that are about as good as the best, if there are any."""
    best, *rest = advice.options
    close = [move_name(option.move, say) for option in rest if option.accepted]
    if not close:
        return None if rest else say(words.NO_CHOICE)
    if advice.discards:
        return say(words.CLOSE_DISCARD, any=say.one_of(close), move=chip(best.move))
    return say(words.ALL_CLOSE) if len(close) == len(rest) else say(words.CLOSE, any=say.one_of(close))


def move_name(move: Move, say: Words) -> str:
    return say(words.BIDS[move]) if isinstance(move, Bid) else chip(move)


def reason_text(reason: Reason, say: Words) -> str:
    return " ".join(sentence(claim, say) for claim in reason)


def sentence(claim: Claim, say: Words) -> str:
    cards = [*map(chip, claim.cards)]
    return say(
        words.CLAIMS[claim.kind],
        move=move_name(claim.move, say),
        count=claim.count,
        **({"all": say.all_of(cards), "any": say.one_of(cards)} if cards else {}),
        **({"suit": say(SUITS[claim.suit])} if claim.suit else {}),
    )
