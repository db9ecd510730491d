"""Why something cannot be done, and what to do instead."""

from collections.abc import Hashable

from bot.engine.errors import Fault
from bot.tables.refusal import Why
from bot.ui.words import Sentence, lobby

NOT_SAVED = Sentence(
    "I couldn't use my database just now, so nothing changed. Try again in a moment, "
    "and tell the bot's host if it keeps happening."
)
BROKE = Sentence("Something went wrong on my side. `/fives table` shows where the game stands.")
LOOK_BELOW = Sentence("Done. Look just below.")
TOO_SLOW = Sentence("That was too slow. Press it again.")
UNREADABLE = Sentence("I couldn't read that command. Choose it afresh from the list, and try again.")
UNKNOWN_BUTTON = Sentence(
    "That button is old. Type the command again, or `/fives table` for a game's buttons."
)
UPLOAD_REFUSED = Sentence(
    "Discord refused the upload, so I can't send you that file here. "
    "A moderator can check whether uploads are restricted in this server."
)
TOO_LARGE = Sentence("Discord refused the upload as too large. Ask the bot's host for that file.")
NEEDS_SERVER = Sentence("That command needs a server. Use it in a channel there.")

# {another} is one of these three sentences.
THREAD_HERE = Sentence("`/fives new thread:True` opens another table in a thread.")
THREAD_IN_PARENT = Sentence("`/fives new thread:True` in {channel} opens another table.")
OTHER_CHANNEL = Sentence("`/fives new` in another channel opens a table there.")
REASONS: dict[Hashable, Sentence] = {
    Why.NO_GAME: Sentence("There is no game in this channel. `/fives new` opens one."),
    Why.CHANNEL_BUSY: Sentence("This channel already has a table. `/fives table` shows it. {another}"),
    Why.GAME_OVER: Sentence("That game is over. Press Rematch on its last message, or use `/fives new`."),
    Why.DAMAGED: Sentence(
        "That game could not be loaded. Tell the bot's host, or replace it with `/fives new`."
    ),
    Why.NOT_STARTED: Sentence(
        "The game has not started. The lobby has Start, and Leave to give up your seat."
    ),
    Why.ALREADY_STARTED: Sentence(
        "The game has already started. Its players can use `/fives resign`. {another}"
    ),
    Why.NOT_SEATED: Sentence("You are not playing in this game, but you can watch it. {another}"),
    Why.ALREADY_SEATED: Sentence("You already have a seat. Press Start when everyone is here."),
    Why.TABLE_FULL: Sentence("All four seats are taken. {another}"),
    Why.TOO_FEW: Sentence("It takes two to play. Wait for someone to join, or press Add computer."),
    Why.INVITATION_OPEN: Sentence("An invited player has not answered. Wait, or have the host remove them."),
    Why.NOT_HOST: Sentence("Only the host can do that. You can press Leave to give up your own seat."),
    Why.REMOVED: Sentence("The host removed you from this lobby, so you cannot join it. {another}"),
    Why.SEATS_CHANGED: Sentence("Choose someone other than yourself who is still at the table."),
    Why.TERMS_CHANGED: lobby.TERMS_CHANGED,
    Why.STALE: Sentence("That was for an earlier turn, so nothing was played. Use your hand as it is now."),
    Why.TOO_MANY_CARDS: Sentence("That is too many cards. You must keep six."),
    Why.AWAY: Sentence("You are marked away, so a computer is playing for you. Press I'm back on your hand."),
    Why.NOT_AWAY: Sentence("You are not marked away, so just play on."),
    Why.RESIGNED: Sentence("You resigned from this game. You can join the next one."),
    Why.PAUSED: Sentence("The game is paused. Press Resume on your hand to play on."),
    Why.TOO_LATE_TO_ABORT: Sentence("It is too late to abort. `/fives resign` says what leaving costs."),
    Why.OPPONENT_HERE: Sentence("An opponent is back at the table, so play on."),
    Why.NOT_SETTLED: Sentence("There may still be points to play for, so this hand cannot be finished yet."),
    Why.NO_CLOCK: Sentence("This game has no clock, so it needs no pause. It waits a week for your move."),
    Why.NO_PAUSES: Sentence("A tournament game has no pauses, because the other tables would have to wait."),
    Why.NO_PAUSES_LEFT: Sentence("This game has had its {pauses} pauses. `clock:slow` gives more time."),
    Why.NO_HINTS: Sentence(
        "This game has no hints: they are for practice against computers. "
        "You can ask for a review when it ends."
    ),
    Why.NOTHING_TO_DECIDE: Sentence("There is nothing to decide here, so you need no hint."),
    Why.STILL_THINKING: Sentence("I am still working on your last hint or review. Ask again when it comes."),
    Why.THINKER_BUSY: Sentence("I have too much to think about just now. Ask again in a moment."),
    Why.NOT_FINISHED: Sentence(
        "I have no finished game with that number for you here. `/fives history` lists them."
    ),
    Fault.NOT_A_MOVE: Sentence("That is not a move. Use the buttons on your hand."),
    Fault.MUST_KEEP_TRUMPS: Sentence("Discard your plain cards first. Trumps go only when none is left."),
    Fault.GIFT_WOULD_WIN: Sentence(
        "That point would win the game, so you may not give it. Run the cards instead."
    ),
}
DM_BUSY = Sentence("You already have a game here. `/fives hand` shows it, and `/fives resign` ends it.")
ONLY_THE_HOST = Sentence("Only the host can do that.")
JOIN_FIRST = Sentence("You have no seat at this table. Press Join first.")
WERE_NOT_PLAYING = Sentence("You were not playing in that game. `/fives new` opens one of your own.")
NOT_HELD = Sentence("You don't hold {card}. Choose from {cards}.")
MUST_FOLLOW = Sentence(
    "{suit} were led and you hold {cards}. Play it.",
    "{suit} were led and you hold {cards}. Play one of them.",
)
MUST_FOLLOW_OR_TRUMP = Sentence(
    "{suit} were led and you hold {cards}. Play it, or a trump.",
    "{suit} were led and you hold {cards}. Play one of them, or a trump.",
)
CARD_TOO_LONG = Sentence(
    "That is too long to be a card. Type a rank and a suit, such as `10h`, `Q♠` or `five of clubs`."
)
NOT_A_CARD = Sentence(
    "That is not a card I know. Type a rank and a suit, such as `10h`, `Q♠` or `five of clubs`."
)
TWO_CARDS = Sentence("That could be {cards}. Type the suit in full.")
A_BID = Sentence("That is a bid, not a card. Use `/fives {bid}`.")
PLAYING_NOWHERE = Sentence("You are not playing anywhere. `/fives new computers:1` starts a game here.")
LEAVE_THE_LOBBY = Sentence("The game has not started. Press Leave in the lobby, or use `/fives leave`.")

PERMISSIONS = {
    "view_channel": Sentence("View Channel"),
    "send_messages": Sentence("Send Messages"),
    "send_messages_in_threads": Sentence("Send Messages in Threads"),
    "create_public_threads": Sentence("Create Public Threads"),
    "attach_files": Sentence("Attach Files"),
    "manage_guild": Sentence("Manage Server"),
    "manage_messages": Sentence("Manage Messages"),
}
I_NEED = Sentence(
    "I need {permissions} in this channel. Ask a moderator to allow that, or use another channel."
)
I_NEED_THERE = Sentence("I need {permissions} in {channel}. Ask a moderator to allow that.")
YOU_NEED = Sentence("That needs the {permissions} permission. Ask a moderator who has it.")
MAY_NOT_POST = Sentence("You may not post in {channel} just now, so I can't post there for you.")
OUT_OF_REACH = Sentence("I can no longer reach that game's channel. Use `/fives new` in another.")
NOT_A_MEMBER = Sentence(
    "My commands are installed here, but I am not a member of this server, so I can't keep a table. "
    "Ask a moderator to [add me](<{link}>)."
)
THREAD_LOCKED = Sentence("This thread is locked, so I can't keep a table in it. Use another channel.")
PRIVATE_THREAD = Sentence(
    "I have not joined this private thread. Mention me here, {me}, to let me in, and then try again."
)
TABLE_NEEDS = Sentence(
    "⚠ I can't update the table in {channel}: I need {permissions} there. You can play on from here."
)
TABLE_BLOCKED = Sentence(
    "⚠ I can't update the table in {channel}: it is locked, or I have lost a permission there. "
    "You can play on from here."
)
