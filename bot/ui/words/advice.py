"""Hints and reviews."""

from bot.ai.claims import Kind, Role
from bot.engine import Bid
from bot.ui.words import Sentence

# As their buttons name them.
BIDS = {
    Bid.STAND: Sentence("Stand"),
    Bid.BEG: Sentence("Beg"),
    Bid.GIVE: Sentence("Give"),
    Bid.RUN: Sentence("Run"),
}

# A claim's `others` fill {all} as "A and B", and {any} as "A or B".
CLAIMS = {
    Kind.STAND: Sentence("Standing keeps {suit} as trumps."),
    Kind.BEG: Sentence("Begging makes the dealer give you a point or run the cards."),
    Kind.BEG_FORCES_RUN: Sentence("The dealer may not give a winning point, so begging runs the cards."),
    Kind.GIVE: Sentence("Giving keeps {suit} as trumps for 1 point."),
    Kind.GIVE_TO_EACH: Sentence("Giving keeps {suit} as trumps for 1 point to each opponent."),
    Kind.RUN: Sentence("Running the cards turns down {suit} without giving a point."),
    Kind.MUST_RUN: Sentence("You may not give a winning point, so you must run the cards."),
    Kind.NO_TRUMPS: Sentence("You hold no {suit}."),
    Kind.BLANK_TRUMPS: Sentence("In {suit} you hold {all}, worth no points."),
    Kind.SCORING_TRUMPS: Sentence(
        "In {suit} you hold {all}, worth {count} point.", "In {suit} you hold {all}, worth {count} points."
    ),
    Kind.PLAIN_CARDS_GO: Sentence("You have six trumps or more, so every other card must go."),
    Kind.DISCARDS_SPARE: Sentence("You have too many trumps to keep, and this saves the points of {all}."),
    Kind.DISCARDS_VOID: Sentence(
        "That leaves you no {suit}: if an opponent leads them, you may trump with {any}."
    ),
    Kind.ONLY_CARD: Sentence("{move} is your only legal card."),
    Kind.NO_POINTS_LEFT: Sentence("No points are left to win in this hand, so all your cards are equal."),
    Kind.TAKES: Sentence("{move} is sure to take the trick."),
    Kind.TAKES_POINTS: Sentence(
        "{move} is sure to take the trick and {count} point.",
        "{move} is sure to take the trick and {count} points.",
    ),
    Kind.SIDE_TAKES_POINTS: Sentence(
        "With {move}, you and your partner are sure of {count} point in this trick.",
        "With {move}, you and your partner are sure of {count} points in this trick.",
    ),
    Kind.MAY_CATCH: Sentence("Leading {move} may force out {any}, which it beats."),
    Kind.FEW_THREATS: Sentence("An opponent can beat {move} only with {any}."),
    Kind.CONTESTS: Sentence(
        "{move} beats {any}, which was winning {count} point.",
        "{move} beats {any}, which was winning {count} points.",
    ),
    Kind.CANNOT_WIN: Sentence("You cannot take this trick, and {move} keeps {all} out of it."),
    Kind.SAVES: Sentence("Playing {move} keeps {all} out of a trick that you could lose."),
    Kind.VOIDS: Sentence("{move} leaves you no {suit}: if an opponent leads them, you may trump with {any}."),
    Kind.SHORTENS: Sentence(
        "{move} leaves you {count} card in {suit}, a step toward trumping them with {any}.",
        "{move} leaves you {count} cards in {suit}, a step toward trumping them with {any}.",
    ),
    Kind.KEEPS_TRUMPS: Sentence("{move} uses up none of your trumps."),
    Kind.DUCKS: Sentence("{move} lets this trick go, so you will not have to lead next."),
    Kind.BEG_RISKS_TRUMPS: Sentence(
        "Begging lets the dealer run the cards, and {suit} would stop being trumps."
    ),
    Kind.RUN_LOSES_TRUMPS: Sentence("Running the cards gives up {suit} as trumps."),
    Kind.RICHER_SUIT: Sentence(
        "If a run made {suit} trumps, {all} would be worth {count} point.",
        "If a run made {suit} trumps, {all} would be worth {count} points.",
    ),
    Kind.POOR_SUITS: Sentence(
        "A run offers you little: no other suit in your hand would be worth even {count} point as trumps.",
        "A run offers you little: no other suit in your hand would be worth even {count} points as trumps.",
    ),
    Kind.GIVES_AWAY: Sentence(
        "{move} puts {count} point on a trick that an opponent is winning.",
        "{move} puts {count} points on a trick that an opponent is winning.",
    ),
    Kind.LEAVES: Sentence(
        "{move} leaves {any} in a trick that an opponent is winning, and you can overtake."
    ),
    Kind.RISKS: Sentence(
        "{move} puts its own points at risk: {count} card that an opponent may hold would beat it.",
        "{move} puts its own points at risk: {count} cards that an opponent may hold would beat it.",
    ),
    Kind.EXPOSES: Sentence(
        "With {any} in the trick, {move} is too low: {count} card that an opponent may hold would beat it.",
        "With {any} in the trick, {move} is too low: {count} cards that an opponent may hold would beat it.",
    ),
    Kind.MISSES_SURE_POINTS: Sentence(
        "{move} keeps back a trump that is sure to score in this trick, and that may be caught later."
    ),
    Kind.HOLDS_BACK: Sentence(
        "{move} keeps back a scoring trump that could take this trick, and that may be caught later."
    ),
    Kind.BARES: Sentence(
        "{move} leaves {any} as your only trump, so the lead of a higher one would catch it."
    ),
    Kind.UNGUARDS: Sentence(
        "{move} leaves only {count} other trump to guard {any} when higher ones are led.",
        "{move} leaves only {count} other trumps to guard {any} when higher ones are led.",
    ),
    Kind.TAKES_LEAD: Sentence(
        "If {move} takes the trick you must lead next, and {any} scores most easily for a player who "
        "does not lead."
    ),
    Kind.LOSES_LEAD: Sentence("{move} gives up the lead, and with it a chance to force out {any}."),
    Kind.KEEPS_LEAD: Sentence(
        "{move} is high enough that you may have to lead again, and {any} scores most easily for a player "
        "who does not lead."
    ),
    Kind.KEEPS_WINNER: Sentence(
        "{move} leaves you a stronger card that may win you the lead, and {any} scores most easily for a "
        "player who does not lead."
    ),
    Kind.NO_VOID: Sentence(
        "Another card brings you nearer than {move} to running out of a suit, which {any} could then trump."
    ),
    Kind.SPENDS_CATCHER: Sentence(
        "{move} uses up a trump that could catch {any} later, if an opponent has it."
    ),
    Kind.LETS_IN: Sentence("{move} lets an opponent who holds {any} take the trick with it."),
    Kind.LETS_TRUMP: Sentence("Leading {move} may let an opponent trump with {any}."),
    Kind.SHORT_SUIT: Sentence(
        "At most {count} card in {suit} is against you, fewer than in another of your suits, so {move} is "
        "easier to trump with {any}.",
        "At most {count} cards in {suit} are against you, fewer than in another of your suits, so {move} is "
        "easier to trump with {any}.",
    ),
    Kind.VOID_SUIT: Sentence("No opponent has any {suit} left, so {move} may be trumped with {any}."),
    Kind.LINE: Sentence(
        "In {number:.0%} of trial deals, {move} let an opponent take {any} and a better move did not. "
        "For example, with the hidden cards made up: {line}."
    ),
    Kind.BEHIND: Sentence("{move} did worse in trial deals, and no one card explains it."),
    Kind.LESS_SAFE: Sentence("{move} costs few points or none, but is less likely to win the game."),
    Kind.ALIKE: Sentence("{any} is exactly as good."),
    Kind.CLOSE: Sentence("{any} is about as good."),
    Kind.CLOSE_DISCARD: Sentence("Discarding {any} in place of {move} is about as good."),
    Kind.ALL_CLOSE: Sentence("It is too close to call: all your choices come out about equal."),
    Kind.AHEAD: Sentence("In trial deals, choosing {move} did {number:.1f} points better than {any}."),
    Kind.SAFER: Sentence("{any} expects about as many points or more, but is less likely to win the game."),
}

# One card in a line of play.
PLAYS = {
    Role.YOU: Sentence("you {card}"),
    Role.PARTNER: Sentence("partner {card}"),
    Role.OPPONENT: Sentence("opponent {card}"),
}

HINT_BID = Sentence("Hint: {move}")
HINT_PLAY = Sentence("Hint: play {move}")
HINT_DISCARD = Sentence("Hint: discard {move}")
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
