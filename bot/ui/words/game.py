"""A game in progress: the table, the hand, and leaving it."""

from enum import Enum, auto

from bot.engine import Bid
from bot.engine.scoring import Source
from bot.records.endings import Presence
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
    Task.STAND_OR_BEG: Sentence("**Your turn** to stand or beg"),
    Task.GIVE_OR_RUN: Sentence("**Your turn** to give a point or run the cards"),
    Task.DISCARD: Sentence("**Your turn** to discard {count} card", "**Your turn** to discard {count} cards"),
    Task.LEAD: Sentence("**Your turn** to lead"),
    Task.PLAY: Sentence("**Your turn:** follow {suit}"),
}
FOLLOW_OR_TRUMP = Sentence("**Your turn:** follow {suit} or trump")
PLAY_ANYTHING = Sentence("**Your turn:** you have no {suit}, so play any card")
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
TARGET = Sentence("playing to {target}")
HAND = Sentence("Hand {hand}")
PRACTICE = Sentence("practice, {level}")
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
LAST_TRICK, TRICK_BEFORE = Sentence("Last trick: {trick}"), Sentence("Trick before: {trick}")
HAND_SCORED, THIS_HAND = Sentence("Hand {hand} scored: {points}"), Sentence("This hand: {points}")
NO_POINTS = Sentence("no points")
AWARDS = {
    Source.TRUMP: Sentence("{card} {points}"),
    Source.GIFT: Sentence("gift {points}"),
    Source.TURNED_JACK: Sentence("turned {card} {points}"),
    Source.GAME_POINT: Sentence("game point {points}"),
}
ON_THE_TABLE = Sentence("**On the table:** {cards}")

WHERE = Sentence("All Fives in {channel} · game {game}")
YOUR_CARDS = Sentence("Your cards: {cards}")
BID_BUTTONS = {
    Bid.STAND: Sentence("Stand: {suit} are trumps"),
    Bid.BEG: Sentence("Beg: for a point or new trumps"),
    Bid.GIVE: Sentence("Give 1 point: keep {suit}"),
    Bid.RUN: Sentence("Run: more cards, new trumps"),
}
CHOOSE_DISCARDS = Sentence("Choose {count} card to discard", "Choose {count} cards to discard")
TABLE_LINK = Sentence("Table")
MOVED_DOWN = Sentence("Your hand is in a newer message.")
PAUSED = Sentence("⏸ **Paused**")
DUE, RESUMES = Sentence("due {when}"), Sentence("resumes {when}")
YOU_ARE_AWAY = Sentence("**You are away.** Press I'm back to take your seat again")
YOU_RESIGNED = Sentence("You resigned. A computer is playing your seat.")
LEFT = {
    Presence.RESIGNED: About(Sentence("{name} resigned, and a computer is playing that seat."), YOU_RESIGNED),
    Presence.AWAY: About(
        Sentence("{name} ran out of time twice, and a computer is playing that seat."),
        Sentence("You ran out of time twice, and a computer is playing that seat."),
    ),
}
PAUSE_ASKED = Sentence("{names} asked to pause. The clock runs until everyone agrees.")
AGREE_TO_PAUSE, DONT_PAUSE = Sentence("Agree to pause"), Sentence("Don't pause")
END_THE_GAME = Sentence("End the game")
HASH, SEED = Sentence("Game {game} · seed SHA-256 {hash}"), Sentence("Seed {seed}")

WHICH_TABLE = Sentence("You are at {tables} tables. Which do you mean?")
GAME, GAME_IN = Sentence("Game {game}"), Sentence("Game {game} in {channel}")
DONE = Sentence("Done: {move} in {channel}.")

ASK_ABORT, ASK_RESIGN = Sentence("Abort the game in {channel}?"), Sentence("Resign the game in {channel}?")
COSTS_NOTHING = Sentence("You have made no move, so nobody wins or loses anything by it.")
COSTS_NO_BOARD = Sentence("It is casual, so it reaches no board.")
A_LOSS, A_RATED_LOSS = Sentence("It counts as a loss."), Sentence("It counts as a rated loss.")
ABORTS_SPENT = Sentence("You have aborted {aborts} games in 24 hours.")
NOBODY_GAINS = Sentence("Nobody else gains by it.")
NO_WHOLE_HAND = Sentence("You have played no whole hand, so nobody else gains by it.")
OTHERS_GAIN = Sentence("Your opponents keep their points, and can be given the win.")
GAINED_TODAY = Sentence("Nobody else gains by it: that happens only once in 24 hours.")
GAME_ENDS, SEAT_TAKEN = Sentence("The game ends."), Sentence("A computer takes your seat.")
KEEP_PLAYING = Sentence("Keep playing")
ABORTED, RESIGNED = Sentence("You left the game."), Sentence("You resigned.")
