"""Hints and reviews."""

from bot.ai.reasons import ClaimKind
from bot.engine import Bid
from bot.ui.words import Sentence

# As their buttons name them.
BIDS = {
    Bid.STAND: Sentence("Stand"),
    Bid.BEG: Sentence("Beg"),
    Bid.GIVE: Sentence("Give"),
    Bid.RUN: Sentence("Run"),
}

# A claim's `cards` fill {all} as "A and B", and {any} as "A or B".
CLAIMS = {
    ClaimKind.STAND: Sentence("Standing keeps {suit} as trumps."),
    ClaimKind.BEG: Sentence("Begging lets the dealer run the cards, and {suit} would stop being trumps."),
    ClaimKind.GIVE: Sentence("Giving keeps {suit} as trumps, but gives a point away."),
    ClaimKind.RUN: Sentence("Running the cards gives up {suit} as trumps."),
    ClaimKind.NO_TRUMPS: Sentence("You hold no {suit}."),
    ClaimKind.TRUMPS_HELD: Sentence(
        "In {suit} you hold {all}, worth {count} point.", "In {suit} you hold {all}, worth {count} points."
    ),
    ClaimKind.RICHER_SUIT: Sentence(
        "If a run made {suit} trumps, {all} would be worth {count} point.",
        "If a run made {suit} trumps, {all} would be worth {count} points.",
    ),
    ClaimKind.POOR_SUITS: Sentence(
        "A run offers you little: no other suit in your hand would be worth even {count} point as trumps.",
        "A run offers you little: no other suit in your hand would be worth even {count} points as trumps.",
    ),
    ClaimKind.GIVES_AWAY: Sentence(
        "{move} puts {count} point on a trick that an opponent is winning.",
        "{move} puts {count} points on a trick that an opponent is winning.",
    ),
    ClaimKind.LEAVES: Sentence(
        "{move} leaves {any} in a trick that an opponent is winning, and you can overtake."
    ),
    ClaimKind.RISKS: Sentence(
        "{move} puts its own points at risk: {count} card that an opponent may hold would beat it.",
        "{move} puts its own points at risk: {count} cards that an opponent may hold would beat it.",
    ),
    ClaimKind.EXPOSES: Sentence(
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
    ClaimKind.UNGUARDS: Sentence(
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

HINT_BID = Sentence("Hint: {move}")
HINT_PLAY = Sentence("Hint: play {move}")
HINT_DISCARD = Sentence("Hint: discard {move}")
WHY_NOT = Sentence("**Why not {move}?**")
NO_CHOICE = Sentence("The rules leave you no other choice.")
CLOSE = Sentence("{any} is about as good.")
CLOSE_DISCARD = Sentence("Discarding {any} in place of {move} is about as good.")
ALL_CLOSE = Sentence("It is too close to call: all your choices come out about equal.")
PRICES = Sentence("Your expected points from the rest of this hand, less your opponents'.")
FAIR = Sentence("Worked out from only the cards that you can see.")

REVIEW = Sentence("Review of game {game}")
NO_DECISIONS = Sentence("You had no decision to weigh: every move of yours was forced, or made for you.")
WEIGHED = Sentence("I weighed {count} decision of yours.", "I weighed {count} decisions of yours.")
GIVEN_AWAY = Sentence("You gave away about **{points}** points a decision.")
COSTLIEST = Sentence("This cost the most.", "These cost the most.")
NO_MISTAKES = Sentence("I found no clear mistake.")
JUDGED = Sentence("Judged on what you could see at the time. A difference that may be chance is left out.")
BEFORE_PLAY = Sentence("Hand {hand}, before play: about {cost:.1f} points")
IN_TRICK = Sentence("Hand {hand}, trick {trick}: about {cost:.1f} points")
HELD_BIDDING = Sentence("With {suit} proposed as trumps, you held {cards}")
HELD = Sentence("With {suit} as trumps, you held {cards}")
LED = Sentence("{name} led {card}.")
FOLLOWED = Sentence("{name} played {card}.")
BETTER_BID = Sentence("You chose {played}. **Better: {better}.**")
BETTER_PLAY = Sentence("You played {played}. **Better: {better}.**")
BETTER_DISCARD = Sentence("You discarded {played}. **Better: {better}.**")

ACCEPTED = Sentence("**{move} is a good move.** Nothing else is clearly better.")
COSTS = Sentence("**{move} costs about {cost:.1f} points.**")
NOT_THAT = Sentence("**{move} is not the best.**")
MISTAKE = Sentence("Mistake {number} of {mistakes}")
FIND_BETTER = Sentence("In the game you chose {played}. Find a better move.")
WHICH_DISCARD = Sentence("**Which card do you discard?**")
TRY_ANOTHER = Sentence("Try another, or uncover the answer: {better}")
NEXT_MISTAKE = Sentence("Next mistake")
REPLAY_LATER = Sentence("The replay opens when these deals close.")
