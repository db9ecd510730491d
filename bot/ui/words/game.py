"""A game in progress: the table, the hand, and leaving it."""

from enum import Enum, auto

from bot.engine import Bid
from bot.engine.scoring import Source
from bot.engine.settled import Settled
from bot.records.endings import Presence
from bot.tables.table import Author
from bot.ui.words import About, Sentence


class Task(Enum):
    """What the player to move must do."""

    STAND_OR_BEG = auto()
    GIVE_OR_RUN = auto()
    DISCARD = auto()
    LEAD = auto()
    PLAY = auto()


TO_MOVE = {
    Task.STAND_OR_BEG: Sentence("**{name}** to stand or beg"),
    Task.GIVE_OR_RUN: Sentence("**{name}** to give a point or run the cards"),
    Task.DISCARD: Sentence("**{name}** to discard {count} card", "**{name}** to discard {count} cards"),
    Task.LEAD: Sentence("**{name}** to lead"),
    Task.PLAY: Sentence("**{name}** to play"),
}
WAITING = {
    Task.STAND_OR_BEG: Sentence("Waiting for {name} to stand or beg"),
    Task.GIVE_OR_RUN: Sentence("Waiting for {name} to give a point or run the cards"),
    Task.DISCARD: Sentence(
        "Waiting for {name} to discard {count} card", "Waiting for {name} to discard {count} cards"
    ),
    Task.LEAD: Sentence("Waiting for {name} to lead"),
    Task.PLAY: Sentence("Waiting for {name} to play"),
}
YOUR_TURN = {
    Task.STAND_OR_BEG: Sentence("**Stand on {suit}, or beg?**"),
    Task.GIVE_OR_RUN: Sentence("**Give a point, or run the cards?**"),
    Task.DISCARD: Sentence("**Discard {count} card**", "**Discard {count} cards**"),
    Task.LEAD: Sentence("**Your lead**"),
    Task.PLAY: Sentence("**Follow {suit}**"),
}
FOLLOW_OR_TRUMP = Sentence("**Follow {suit} or trump**")
PLAY_ANYTHING = Sentence("You have no {suit}: **play any card**")
NOT_YOUR_TURN = {
    Task.STAND_OR_BEG: Sentence("It is not your turn. Wait for {name} to stand or beg."),
    Task.GIVE_OR_RUN: Sentence("It is not your turn. Wait for {name} to give a point or run the cards."),
    Task.DISCARD: Sentence(
        "It is not your turn. Wait for {name} to discard {count} card.",
        "It is not your turn. Wait for {name} to discard {count} cards.",
    ),
    Task.LEAD: Sentence("It is not your turn. Wait for {name} to lead."),
    Task.PLAY: Sentence("It is not your turn. Wait for {name} to play."),
}
NOT_NOW = {
    Task.STAND_OR_BEG: Sentence("Not now: it is your turn to stand or beg. Use {commands}."),
    Task.GIVE_OR_RUN: Sentence("Not now: it is your turn to give a point or run the cards. Use {commands}."),
    Task.DISCARD: Sentence(
        "Not now: it is your turn to discard {count} card. Use {commands}.",
        "Not now: it is your turn to discard {count} cards. Use {commands}.",
    ),
    Task.LEAD: Sentence("Not now: it is your turn to lead. Use {commands}."),
    Task.PLAY: Sentence("Not now: it is your turn to play. Use {commands}."),
}

PROPOSED, TRUMPS = Sentence("{suit} proposed"), Sentence("{suit} are trumps")
TARGET = Sentence("to {target}")
DEALT = About(Sentence("{name} dealt and turned {card}."), Sentence("You dealt and turned {card}."))
DEALT_AGAIN = About(
    Sentence("{name} dealt again, as the cards ran out, and turned {card}."),
    Sentence("You dealt again, as the cards ran out, and turned {card}."),
)
BID_MADE = {
    Bid.STAND: About(Sentence("{name} stood."), Sentence("You stood.")),
    Bid.BEG: About(Sentence("{name} begged."), Sentence("You begged.")),
    Bid.GIVE: About(Sentence("{name} gave a point."), Sentence("You gave a point.")),
    Bid.RUN: About(Sentence("{name} ran the cards to {cards}."), Sentence("You ran the cards to {cards}.")),
}
TOOK_IT = About(Sentence("{name} took it"), Sentence("You took it"))
TOOK_POINTS = About(Sentence("{name} took **+{points}**"), Sentence("You took **+{points}**"))
THROWN_IN = About(
    Sentence("{name} ran the cards until none were left."),
    Sentence("You ran the cards until none were left."),
)
LED = About(Sentence("{name} led {card}."), Sentence("You led {card}."))
PLAYED = About(Sentence("{name} played {card}."), Sentence("You played {card}."))
LAST_TRICK = Sentence("Last trick: {trick}")
HAND_SCORED = Sentence("Hand {hand}, with {suit} as trumps: {points}")
HAND_FINISHED = Sentence("Hand {hand} was finished early: {points}")
SETTLED = {
    Settled.NO_SCORING_TRUMPS: Sentence("**The points are settled:** no scoring trump is left"),
    Settled.TRUMPS_SAFE: Sentence("**The points are settled:** no scoring trump can be caught"),
    Settled.SAME_TOTALS: Sentence("**The points are settled:** every way of playing scores the same"),
}
COST_OF_A_HINT = Sentence("A win with a hint does not count as your first win on this level.")
TYPED_FINISH = Sentence("finish")
YOU_HOLD = Sentence("You hold {cards}.")
MEANWHILE = Sentence(
    "Since your last move, {count} hand has ended: {points}",
    "Since your last move, {count} hands have ended: {points}",
)
HAND_SO_FAR = Sentence("Hand {hand} so far")
NO_POINTS = Sentence("no points")
AWARDS = {
    Source.TRUMP: Sentence("{card}"),
    Source.GIFT: Sentence("a gift"),
    Source.TURNED_JACK: Sentence("the turned {card}"),
    Source.GAME_POINT: Sentence("the game point"),
}
SCORED_FOR = Sentence("{side} **+{points}** for {items}")

WHERE = Sentence("All Fives in {channel}")
BID_BUTTONS = {
    Bid.STAND: Sentence("Stand"),
    Bid.BEG: Sentence("Beg"),
    Bid.GIVE: Sentence("Give 1 point"),
    Bid.RUN: Sentence("Run the cards"),
}
CHOOSE_DISCARDS = Sentence("Choose {count} card to discard", "Choose {count} cards to discard")
TABLE_LINK = Sentence("Go to the table")
# Who made a move that its player did not: the {name} of the sentences above.
MOVED_FOR = {
    Author.CLOCK: About(Sentence("The clock (for {name})"), Sentence("The clock (for you)")),
    Author.COMPUTER: About(Sentence("A computer (for {name})"), Sentence("A computer (for you)")),
}
TIME_RAN_OUT = Sentence("⏱ **Your time ran out.** If it does again, a computer takes your seat.")
TIME_RAN_OUT_FORFEIT = Sentence("⏱ **Your time ran out.** If it does again, you forfeit this game.")
PAUSED = Sentence("⏸ **Paused**")
RESUMES = Sentence("resumes {when}")
YOU_ARE_AWAY = Sentence("**You are away**, and a computer is playing for you. Press **I'm back** to play on.")
YOU_RESIGNED = Sentence("You resigned. A computer is playing your seat.")
LEFT = {
    Presence.RESIGNED: About(Sentence("{name} resigned: a computer has that seat."), YOU_RESIGNED),
    Presence.AWAY: About(Sentence("{name} is away: a computer has that seat."), YOU_ARE_AWAY),
}
PAUSE_ASKED = About(
    Sentence("{name} asks to pause. The clock runs until everyone agrees."),
    Sentence("You asked to pause. The clock runs until everyone agrees."),
)
YET_TO_AGREE = Sentence("Yet to agree: {names}.")
AGREE_TO_PAUSE, DONT_PAUSE = Sentence("Agree to pause"), Sentence("Don't pause")
END_THE_GAME = Sentence("End the game")
HASH, SEED = Sentence("Game {game} · seed SHA-256 {hash}"), Sentence("Seed {seed}")

WHICH_GAME = Sentence("Which game do you mean?")
GAME, GAME_IN = Sentence("Game {game}"), Sentence("Game {game} in {channel}")
DONE, DONE_HERE = Sentence("Done: {move} in {channel}."), Sentence("Done: {move}.")
YOUR_GAMES = Sentence("Your games")
NO_GAMES = Sentence(
    "You are not playing anywhere. `/fives new computers:1` starts a game, here or in our DM."
)
MORE_GAMES = Sentence("And {count} more.", "And {count} more.")
IN_OUR_DM = Sentence("in our DM")
YOURS_TO_MOVE, IN_THE_LOBBY, INVITED = (
    Sentence("**Your turn**"),
    Sentence("Not started"),
    Sentence("**You are invited**"),
)

ASK_ABORT, ASK_RESIGN = Sentence("Abort the game in {channel}?"), Sentence("Resign the game in {channel}?")
ASK_ABORT_HERE, ASK_RESIGN_HERE = Sentence("Abort this game?"), Sentence("Resign this game?")
COSTS_NOTHING = Sentence("You have made no move, so nobody wins or loses anything by it.")
COSTS_NO_BOARD = Sentence("It is casual, so it reaches no board.")
A_LOSS, A_RATED_LOSS = (
    Sentence("It counts as a loss, with no points."),
    Sentence("It counts as a rated loss, with no points."),
)
ABORTS_SPENT = Sentence("You have aborted {aborts} games in 24 hours.")
NOBODY_GAINS = Sentence("Nobody else gains by it.")
NO_WHOLE_HAND = Sentence("You have played no whole hand, so nobody else gains by it.")
OTHERS_GAIN = Sentence("Your opponents keep their points, and can be given the win.")
ABORT_LOSES_ROUND = Sentence(
    "You have made no move, so it reaches no board. But you lose this round of the tournament, and are "
    "withdrawn until you join again."
)
LOSES_ROUND = Sentence("You lose this round of the tournament.")
GAME_ENDS, SEAT_TAKEN = Sentence("The game ends."), Sentence("A computer takes your seat.")
KEEP_PLAYING = Sentence("Keep playing")
ABORTED, RESIGNED = Sentence("You left the game."), Sentence("You resigned.")
