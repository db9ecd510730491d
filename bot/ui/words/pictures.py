"""What the pictures say: first the few words drawn on them, then their alt text."""

from bot.engine import Bid
from bot.engine.scoring import Source
from bot.ui.words import Sentence

SEAT = Sentence("Seat {number}")
TRUMPS = Sentence("Trumps")
PROPOSED = Sentence("Proposed")
TURNED = Sentence("turned")
DEALER_BUTTON = Sentence("D")
OUT_OF, POINTS = Sentence("of {target}"), Sentence("point", "points")
TURN = Sentence("Turn")
LED = Sentence("led")
WINNING = Sentence("winning")
EARLY = Sentence("finished early")
LEADS_NEXT = Sentence("Next to lead: {name}")
TOOK_IT = Sentence("took it")
TOOK_POINTS = Sentence("took +{points}")
REDEALT = Sentence("dealt again")
BIDS = {
    Bid.STAND: Sentence("stood"),
    Bid.BEG: Sentence("begged"),
    Bid.GIVE: Sentence("gave a point"),
    Bid.RUN: Sentence("ran the cards"),
}
LAST_TRICK = Sentence("Last trick")
LAST_TWO = Sentence("Last tricks")
HAND = Sentence("Hand {number}")
EXTRAS = {
    Source.GIFT: Sentence("gift"),
    Source.TURNED_JACK: Sentence("jack"),
    Source.GAME_POINT: Sentence("game"),
}
WINS = Sentence("{names} wins", "{names} win")
SHARE_THE_WIN = Sentence("{names} share the win")
NO_WINNER = Sentence("No winner")
GAMES_AGO = Sentence("{count} game ago", "{count} games ago")
NOW = Sentence("now")
RATING = Sentence("Rating {rating}")

COURT = {"J": Sentence("jack"), "Q": Sentence("queen"), "K": Sentence("king"), "A": Sentence("ace")}
CARD = Sentence("the {rank} of {suit}")
SCORING_CARD = Sentence("the {rank} of {suit} (+{points})")

ALT_TRUMPS = Sentence("Trumps are {suit}, with {card} turned up.")
ALT_PROPOSED = Sentence("The proposed trumps are {suit}, with {card} turned up.")
ALT_POINTS = Sentence("The total for {names} is {total}.")
ALT_TOTAL = Sentence("The total for {names} is {total} of {target}.")
ALT_DEALER = Sentence("The dealer is {name}.")
ALT_TURN = Sentence("The next to move is {name}.")
ALT_REDEALT = Sentence("The last deal was thrown in, and {name} dealt again.")
ALT_BIDS = {
    Bid.STAND: Sentence("{name} stood."),
    Bid.BEG: Sentence("{name} begged."),
    Bid.GIVE: Sentence("{name} gave a point."),
    Bid.RUN: Sentence("{name} ran the cards."),
}
ALT_LED = Sentence("{name} led {card}.")
ALT_PLAYED = Sentence("{name} played {card}.")
ALT_TOOK = Sentence("{name} took the trick for {count} point.", "{name} took the trick for {count} points.")
ALT_WINNING = Sentence("So far the best card is that of {name}.")
ALT_EARLY = Sentence("It was finished early.")
ALT_LAST_TRICK = Sentence("The last trick went like this.")
ALT_TRICK_BEFORE = Sentence("The trick before it went like this.")
ALT_HAND = Sentence("In hand {number}, just scored, trumps were {suit}.")
ALT_GAINED = Sentence("{names} scored {total}, for {awards}.")
ALT_GAINED_NOTHING = Sentence("{names} scored nothing.")
ALT_EXTRAS = {
    Source.GIFT: Sentence("a gift"),
    Source.TURNED_JACK: Sentence("a turned jack"),
    Source.GAME_POINT: Sentence("the game point"),
}
ALT_WON = Sentence("{names} won the game.")
ALT_SHARED = Sentence("{names} shared the win.")
ALT_NO_WINNER = Sentence("The game ended with no winner.")
ALT_BY_HAND = Sentence("Hand by hand, the total for {names} went {totals}.")
ALT_RATING = Sentence(
    "Over {count} game the rating went from {first} to {last}. Its lowest was {low} and its highest {high}.",
    "Over {count} games the rating went from {first} to {last}. Its lowest was {low} and its highest {high}.",
)
