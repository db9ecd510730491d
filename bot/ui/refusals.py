"""Why something cannot be done, and what to do instead."""

import discord

from bot.engine import Card, View
from bot.engine.errors import Fault
from bot.store.people import Name
from bot.tables import lobby
from bot.tables.clock import PAUSES_A_GAME
from bot.tables.refusal import Refusal, Why
from bot.tables.table import Stage
from bot.ui.story import Story, seat_names
from bot.ui.text import chip, chips, listed


class Sorry(Exception):
    """A refusal by the interface itself. Its text is shown to the player."""


NOT_SAVED = (
    "I couldn't use my database just now, so nothing changed. Try again in a moment, "
    "and tell the bot's host if it keeps happening."
)
BROKE = "Something went wrong on my side. `/fives table` shows where the game stands."
UPLOAD_REFUSED = (
    "Discord refused the upload, so I can't send you that file here. "
    "A moderator can check whether uploads are restricted in this server."
)
TOO_LARGE = "Discord refused the upload as too large. Ask the bot's host for that file."
NEEDS_SERVER = "That command needs a server. Use it in a channel there."

_FIXED: dict[Why | Fault, str] = {
    Why.NO_GAME: "There is no game in this channel. `/fives new` opens one.",
    Why.CHANNEL_BUSY: "This channel already has a table. `/fives table` shows it. {another}",
    Why.GAME_OVER: "That game is over. `/fives new` in a server's channel opens another.",
    Why.DAMAGED: "That game could not be loaded. Tell the bot's host, or replace it with `/fives new`.",
    Why.NOT_STARTED: "The game has not started. The lobby has Start, and Leave to give up your seat.",
    Why.ALREADY_STARTED: "The game has already started. Its players can use `/fives resign`. {another}",
    Why.ALREADY_SEATED: "You already have a seat. Press Start when everyone is here.",
    Why.TABLE_FULL: "All four seats are taken. {another}",
    Why.TOO_FEW: "It takes two to play. Wait for someone to join, or press Add computer.",
    Why.INVITATION_OPEN: "An invited player has not answered. Wait, or have the host remove them.",
    Why.NOT_HOST: "Only the host can do that. You can press Leave to give up your own seat.",
    Why.REMOVED: "The host removed you from this lobby, so you cannot join it. {another}",
    Why.SEATS_CHANGED: "Choose someone other than yourself who is still at the table.",
    Why.STALE: "That was for an earlier turn, so nothing was played. Use your hand as it is now.",
    Why.TOO_MANY_CARDS: "That is too many cards. You must keep six.",
    Why.AWAY: "You are marked away, so a computer is playing for you. Press I'm back on your hand.",
    Why.NOT_AWAY: "You are not marked away, so just play on.",
    Why.RESIGNED: "You resigned from this game. You can join the next one.",
    Why.PAUSED: "The game is paused. Press Resume on your hand to play on.",
    Why.TOO_LATE_TO_ABORT: "It is too late to abort. `/fives resign` says what leaving costs.",
    Why.OPPONENT_HERE: "An opponent is back at the table, so play on.",
    Why.NO_PAUSES_LEFT: f"This game has had its {PAUSES_A_GAME} pauses. `clock:slow` gives more time.",
    Why.NO_HINTS: "Hints are for games against computers alone. You can ask for a review when this one ends.",
    Why.THINKER_BUSY: "I have too much to think about just now. Ask again in a moment.",
    Why.NOT_FINISHED: "I have no finished game with that number for you here. `/fives history` lists them.",
    Fault.NOT_A_MOVE: "That is not a move. Use the buttons on your hand.",
    Fault.MUST_KEEP_TRUMPS: "Discard your plain cards first. Trumps go only when none is left.",
    Fault.GIFT_WOULD_WIN: "That point would win the game, so you may not give it. Run the cards instead.",
}


def another_table(channel: object) -> str:
    """How to open a second table from where the player is."""
    if isinstance(channel, discord.Thread) and isinstance(channel.parent, discord.TextChannel):
        return f"`/fives new thread:True` in <#{channel.parent_id}> opens another table."
    if holds_threads(channel):
        return "`/fives new thread:True` opens another table in a thread."
    return "`/fives new` in another channel opens a table there."


def holds_threads(channel: object) -> bool:
    return isinstance(channel, discord.TextChannel) and not channel.is_news()


def explain(refusal: Refusal, channel: object, user_id: int) -> str:
    why, table, view = refusal.why, refusal.table, refusal.view
    if why is Why.NOT_HOST and table and table.seat_of(user_id) is None:
        return "Only the host can do that."
    if why in _FIXED:
        return _FIXED[why].format(another=another_table(channel))
    if why is Why.NOT_SEATED or table is None or view is None:
        if table and table.stage is Stage.LOBBY:
            try:
                lobby.join(table, user_id, Name(""))
            except Refusal as barred:
                return explain(barred, channel, user_id)
            return "You have no seat at this table. Press Join first."
        if table and table.ending:
            return "You were not playing in that game. `/fives new` opens one of your own."
        return f"You are not playing in this game, but you can watch it. {another_table(channel)}"
    story = Story(view, seat_names(table.seats))
    if why is Why.NOT_YOUR_TURN:
        return f"It is not your turn. Wait for {story.names[view.turn or 0]} to {story.task()}."
    if why is Fault.MUST_FOLLOW:
        return _must_follow(view)
    if why is Fault.NOT_HELD and refusal.move:
        playable = chips(card for card in view.legal if isinstance(card, Card))
        return f"You don't hold {chip(refusal.move)}. Choose from {playable}."
    commands = (f"`/fives {'play' if isinstance(move, Card) else move}`" for move in view.legal)
    return f"Not now: it is your turn to {story.task()}. Use {listed(dict.fromkeys(commands), 'or')}."


def _must_follow(view: View) -> str:
    led = view.trick.led
    assert led is not None
    held = [chip(card) for card in view.hand if card.suit is led]
    trump = ", or a trump" if len(view.legal) > len(held) else ""
    which = "it" if len(held) == 1 else "one of them"
    return f"{led.word.title()} were led and you hold {listed(held)}. Play {which}{trump}."
