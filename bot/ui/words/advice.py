"""Hints and reviews."""

from bot.ai.claims import Kind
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
    Kind.ALIKE: Sentence("{any} is exactly as good."),
    Kind.CLOSE: Sentence("{any} is about as good."),
    Kind.CLOSE_DISCARD: Sentence("Discarding {any} in place of {move} is about as good."),
    Kind.ALL_CLOSE: Sentence("It is too close to call: all your choices come out about equal."),
    Kind.AHEAD: Sentence("In trial deals, choosing {move} did {number:.1f} points better than {any}."),
    Kind.SAFER: Sentence("{any} expects about as many points or more, but is less likely to win the game."),
}

HINT_BID = Sentence("Hint: {move}")
HINT_PLAY = Sentence("Hint: play {move}")
HINT_DISCARD = Sentence("Hint: discard {move}")
PRICES = Sentence("Your expected points from the rest of this hand, less your opponents'.")
FAIR = Sentence("Worked out from only the cards that you can see.")

REVIEW = Sentence("Review of game {game}")
NO_DECISIONS = Sentence("You had no decision to weigh: every move of yours was forced, or made for you.")
WEIGHED = Sentence("I weighed {count} decision of yours.", "I weighed {count} decisions of yours.")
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
