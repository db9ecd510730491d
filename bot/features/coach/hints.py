"""The hint screen, and the wording of the reasons that hints and reviews give."""

from bot.ai.advice import Advice
from bot.ai.reasons import ClaimKind, Point, Reason
from bot.engine import Bid, Move, View
from bot.engine.cards import in_order
from bot.engine.deal import Phase
from bot.sentences import Plural, Sentence
from bot.ui.screen import Screen
from bot.ui.text import BIDS, SUITS, chip, dotted, h3, lines, small
from bot.ui.words import Words, capital

MOST_REASONS = 2
# A claim's `cards` fill {all} as "A and B", and {any} as "A or B".
CLAIMS = {
    ClaimKind.STAND: Sentence("Standing keeps {suit} as trumps."),
    ClaimKind.BEG: Sentence("Begging lets the dealer run the cards, and {suit} would stop being trumps."),
    ClaimKind.GIVE: Sentence("Giving keeps {suit} as trumps, but gives a point away."),
    ClaimKind.RUN: Sentence("Running the cards gives up {suit} as trumps."),
    ClaimKind.NO_TRUMPS: Sentence("You hold no {suit}."),
    ClaimKind.TRUMPS_HELD: Plural(
        "In {suit} you hold {all}, worth {count} point.", "In {suit} you hold {all}, worth {count} points."
    ),
    ClaimKind.RICHER_SUIT: Plural(
        "If a run made {suit} trumps, {all} would be worth {count} point.",
        "If a run made {suit} trumps, {all} would be worth {count} points.",
    ),
    ClaimKind.POOR_SUITS: Plural(
        "A run offers you little: no other suit in your hand would be worth even {count} point as trumps.",
        "A run offers you little: no other suit in your hand would be worth even {count} points as trumps.",
    ),
    ClaimKind.GIVES_AWAY: Plural(
        "{move} puts {count} point on a trick that an opponent is winning.",
        "{move} puts {count} points on a trick that an opponent is winning.",
    ),
    ClaimKind.LEAVES: Sentence(
        "{move} leaves {any} in a trick that an opponent is winning, and you can overtake."
    ),
    ClaimKind.RISKS: Plural(
        "{move} puts its own points at risk: {count} card that an opponent may hold would beat it.",
        "{move} puts its own points at risk: {count} cards that an opponent may hold would beat it.",
    ),
    ClaimKind.EXPOSES: Plural(
        "With {any} in the trick, {move} is too low: {count} card that an opponent may hold would beat it.",
        "With {any} in the trick, {move} is too low: {count} cards that an opponent may hold would beat it.",
    ),
    ClaimKind.MISSES_SURE_POINTS: Sentence(
        "{move} keeps back a trump that is sure to score in this trick, and that may be caught later."
    ),
    ClaimKind.HOLDS_BACK: Sentence(
        "{move} keeps back a scoring trump that could take this trick, and that may be caught later."
    ),
    ClaimKind.BARES: Sentence(
        "{move} leaves {any} as your only trump, so the lead of a higher one would catch it."
    ),
    ClaimKind.UNGUARDS: Plural(
        "{move} leaves only {count} other trump to guard {any} when higher ones are led.",
        "{move} leaves only {count} other trumps to guard {any} when higher ones are led.",
    ),
    ClaimKind.TAKES_LEAD: Sentence(
        "If {move} takes the trick you must lead next, and {any} scores most easily for a player who "
        "does not lead."
    ),
    ClaimKind.LOSES_LEAD: Sentence("{move} gives up the lead, and with it a chance to force out {any}."),
    ClaimKind.KEEPS_WINNER: Sentence(
        "{move} leaves you a stronger card that may win you the lead, and {any} scores most easily for a "
        "player who does not lead."
    ),
    ClaimKind.NO_VOID: Sentence(
        "Another card brings you nearer than {move} to running out of a suit, which {any} could then trump."
    ),
    ClaimKind.SPENDS_CATCHER: Sentence(
        "{move} uses up a trump that could catch {any} later, if an opponent has it."
    ),
    ClaimKind.LETS_IN: Sentence("{move} lets an opponent who holds {any} take the trick with it."),
    ClaimKind.LETS_TRUMP: Sentence("Leading {move} may let an opponent trump with {any}."),
    ClaimKind.BEHIND: Sentence("{move} scored less when I played the hand out on guessed cards."),
    ClaimKind.LESS_SAFE: Sentence("{move} costs few points or none, but is less likely to win the game."),
}
WHY_NOT = Sentence("**Why not {move}?**")
PRICES = Sentence("Your expected points from the rest of this hand, less your opponents'.")
FAIR = Sentence("Worked out from only the cards that you can see.")


def hint_screen(say: Words, view: View, advice: Advice) -> Screen:
    reason = lines(*_why_not(advice, say), _as_good(advice, say))
    if advice.discards:
        # Expected points are omitted: they are for single cards, not the whole discard.
        title = say("Hint: discard {move}", move=say.all_of(map(chip, in_order(advice.discards))))
        return Screen.of(lines(h3(title), reason, small(say(FAIR))))
    title = say(
        Sentence("Hint: play {move}") if view.phase is Phase.PLAY else Sentence("Hint: {move}"),
        move=move_name(advice.best, say),
    )
    prices = (f"{move_name(option.move, say)} {say.tenths(option.points)}" for option in advice.options)
    return Screen.of(lines(h3(title), reason, dotted(*prices), small(f"{say(PRICES)} {say(FAIR)}")))


def _why_not(advice: Advice, say: Words) -> list[str]:
    """A line on each of the nearest worse moves, leaving out those whose fault has been told already."""
    reasons: dict[ClaimKind, Reason] = {}
    for option in advice.options:
        if not option.accepted:
            reasons.setdefault(option.reason[0].kind, option.reason)
    if len(reasons) > 1:
        reasons.pop(ClaimKind.BEHIND, None)  # BEHIND adds nothing to the expected points shown.
    return [
        f"{say(WHY_NOT, move=move_name(reason[0].move, say))} {reason_text(reason, say)}"
        for reason in [*reasons.values()][:MOST_REASONS]
    ]


def _as_good(advice: Advice, say: Words) -> str | None:
    """A line on the other moves that are about as good as the best, if there are any."""
    best, *rest = advice.options
    close = [move_name(option.move, say) for option in rest if option.accepted]
    if not close:
        return None if rest else say("The rules leave you no other choice.")
    others, move = say.one_of(close), chip(best.move)
    if advice.discards:
        return say("Discarding {any} in place of {move} is about as good.", any=others, move=move)
    if len(close) == len(rest):
        return say("It is too close to call: all your choices come out about equal.")
    return say("{any} is about as good.", any=others)


def move_name(move: Move, say: Words) -> str:
    return capital(say(BIDS[move])) if isinstance(move, Bid) else chip(move)


def reason_text(reason: Reason, say: Words) -> str:
    return " ".join(sentence(claim, say) for claim in reason)


def sentence(claim: Point, say: Words) -> str:
    cards = [*map(chip, claim.cards)]
    return say(
        CLAIMS[claim.kind],
        move=move_name(claim.move, say),
        count=claim.count,
        **({"all": say.all_of(cards), "any": say.one_of(cards)} if cards else {}),
        **({"suit": say(SUITS[claim.suit])} if claim.suit else {}),
    )
