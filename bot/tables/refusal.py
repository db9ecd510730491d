"""`Refusal`, which turns a request down, and the reasons that tables give for one."""

from enum import Enum

from bot.sentences import Sentence


class Why(Enum):
    NO_GAME = Sentence("There is no game in this channel. `/fives new` opens one.")
    CHANNEL_BUSY = Sentence("This channel already has a table. `/fives table` shows it. {another}")
    GAME_OVER = Sentence("That game is over. Press Rematch on its last message, or use `/fives new`.")
    DAMAGED = Sentence("That game could not be loaded. Tell the bot's host, or replace it with `/fives new`.")
    NOT_STARTED = Sentence("The game has not started. Press Start in the lobby, or use `/fives leave`.")
    ALREADY_STARTED = Sentence("The game has already started. Its players can use `/fives resign`. {another}")
    NOT_SEATED = Sentence("You are not playing in this game, but you can watch it. {another}")
    ALREADY_SEATED = Sentence("You already have a seat. Press Start when everyone is here.")
    TABLE_FULL = Sentence("All four seats are taken. {another}")
    TOO_FEW = Sentence("It takes two to play. Wait for someone, or add a computer under Options.")
    INVITATION_OPEN = Sentence("An invited player has not answered. Wait, or have the host remove them.")
    NOT_HOST = Sentence("Only the host can do that.")
    REMOVED = Sentence("The host removed you from this lobby, so you cannot join it. {another}")
    SEATS_CHANGED = Sentence("Choose someone other than yourself who is still at the table.")
    TERMS_CHANGED = Sentence("The host has changed the terms. To play on these, press Join in {channel}.")
    NOT_YOUR_TURN = None  # The message is built from the position, to name the player to move.
    STALE = Sentence("That was for an earlier turn, so nothing was played. Use your hand as it is now.")
    TOO_MANY_CARDS = Sentence("That is too many cards. You must keep six.")
    AWAY = Sentence("You are marked away, so a computer is playing for you. Press I'm back on your hand.")
    NOT_AWAY = Sentence("You are not marked away, so just play on.")
    RESIGNED = Sentence("You resigned from this game. You can join the next one.")
    TOO_LATE_TO_ABORT = Sentence("It is too late to abort. `/fives resign` says what leaving costs.")
    OPPONENT_HERE = Sentence("An opponent is back at the table, so play on.")
    PAUSED = Sentence("The game is paused. Press Resume on your hand to play on.")
    NOT_SETTLED = Sentence("There may still be points to play for, so this hand cannot be finished yet.")
    NO_CLOCK = Sentence("This game has no clock, so it needs no pause. It waits a week for your move.")
    NO_PAUSES = Sentence("A tournament game has no pauses, because the other tables would have to wait.")
    NO_PAUSES_LEFT = Sentence("This game has had its {pauses} pauses. `clock:slow` gives more time.")
    NO_HINTS = Sentence(
        "This game has no hints: they are for practice against computers. "
        "You can ask for a review when it ends."
    )
    NOTHING_TO_DECIDE = Sentence("There is nothing to decide here, so you need no hint.")
    STILL_THINKING = Sentence("I am still working on your last hint or review. Ask again when it comes.")
    THINKER_BUSY = Sentence("I have too much to think about just now. Ask again in a moment.")
    NOT_FINISHED = Sentence(
        "I have no finished game with that number for you here. `/fives history` lists them."
    )


class Refusal(Exception):
    """A request was turned down, and changed nothing. `why` is a sentence with `blanks`, or a reason."""

    def __init__(self, why: str | Enum, **blanks: object) -> None:
        super().__init__()
        self.why, self.blanks = why, blanks
