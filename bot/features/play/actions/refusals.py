"""Chooses the words for a refusal, so that its advice works where it is given."""

import discord

from bot.engine import Card, View
from bot.engine.deal import Phase
from bot.engine.errors import Fault
from bot.features.play.screens.outcome import why_unrated
from bot.features.play.screens.rules import differences, terms
from bot.features.play.screens.story import Story
from bot.sentences import Plural, Sentence
from bot.tables import lobby
from bot.tables.refusal import Refusal, Why
from bot.tables.table import PAUSES_A_GAME, Stage, Table
from bot.ui.incoming.context import Context
from bot.ui.names import Names
from bot.ui.permissions import holds_threads
from bot.ui.text import SUITS, channel, chip, chips, lines
from bot.ui.words import Words, capital

NOT_NOW = {
    Phase.STAND_OR_BEG: Sentence("Not now: it is your turn to stand or beg. Use {commands}."),
    Phase.GIVE_OR_RUN: Sentence("Not now: it is your turn to give a point or run the cards. Use {commands}."),
    Phase.DISCARD: Sentence("Not now: it is your turn to discard. Use {commands}."),
    Phase.PLAY: Sentence("Not now: it is your turn to play. Use {commands}."),
}
FOLLOW = Plural(
    "{suit} were led and you hold {cards}. Play it.",
    "{suit} were led and you hold {cards}. Play one of them.",
)
FOLLOW_OR_TRUMP = Plural(
    "{suit} were led and you hold {cards}. Play it, or a trump.",
    "{suit} were led and you hold {cards}. Play one of them, or a trump.",
)
FAULTS = {
    Fault.NOT_A_MOVE: Sentence("That is not a move. Use the buttons on your hand."),
    Fault.MUST_KEEP_TRUMPS: Sentence("Discard your plain cards first. Trumps go only when none is left."),
    Fault.GIFT_WOULD_WIN: Sentence(
        "That point would win the game, so you may not give it. Run the cards instead."
    ),
}


def explain(ctx: Context, refusal: Refusal) -> str:
    why, say, live = refusal.why, ctx.say, ctx.about
    if isinstance(why, str):
        return say(why, **refusal.blanks)
    if why is Why.NOT_SEATED and live and live.table.ending:
        return say("You were not playing in that game. `/fives new` opens one of your own.")
    if why is Why.NOT_SEATED and live and live.table.stage is Stage.LOBBY:
        try:
            lobby.join(live.table, ctx.user_id, ctx.name)
        except Refusal as barred:
            return explain(ctx, barred)
        return say("You have no seat at this table. Press Join first.")
    if why is Why.CHANNEL_BUSY and live and (there := live.table.place.channel_id) != ctx.place.channel_id:
        return say("{channel} has another table now. Try again when it is free.", channel=channel(there))
    if why is Why.CHANNEL_BUSY and ctx.in_dm:
        return say("You already have a game here. `/fives hand` shows it, and `/fives resign` ends it.")
    if why is Why.TERMS_CHANGED and isinstance(table := refusal.blanks["lobby"], Table):
        changed = say(why.value, channel=channel(table.place.channel_id))
        return lines(changed, terms(say, table), differences(say, table.rules), why_unrated(say, table))
    if isinstance(sentence := FAULTS.get(why) if isinstance(why, Fault) else why.value, Sentence):
        return say(sentence, **refusal.blanks, another=_another_table(ctx), pauses=PAUSES_A_GAME)
    # A refusal from a game with no table, such as the daily deals, carries its own `Story`.
    if not isinstance(story := refusal.blanks.get("story"), Story):
        seen = ctx.live.view(ctx.user_id)
        assert seen is not None
        story = Story(seen, Names(say, ctx.live.table.seats))
    view = story.view
    if why is Why.NOT_YOUR_TURN:
        return say("It is not your turn. {waiting}.", waiting=story.waiting())
    if why is Fault.MUST_FOLLOW:
        return _must_follow(say, view)
    if why is Fault.NOT_HELD and isinstance(card := refusal.blanks["move"], Card):
        playable = chips(move for move in view.legal if isinstance(move, Card))
        return say("You don't hold {card}. Choose from {cards}.", card=chip(card), cards=playable)
    commands = (f"`/fives {'play' if isinstance(move, Card) else move}`" for move in view.legal)
    return say(NOT_NOW[view.phase], commands=say.one_of(dict.fromkeys(commands)))


def _another_table(ctx: Context) -> str:
    """Advice on opening another table from this channel, for the blank {another} in a refusal."""
    here, say = ctx.interaction.channel, ctx.say
    if isinstance(here, discord.Thread) and holds_threads(here.parent):
        parent = channel(here.parent_id)
        return say("`/fives new thread:True` in {channel} opens another table.", channel=parent)
    if holds_threads(here):
        return say("`/fives new thread:True` opens another table in a thread.")
    return say("`/fives new` in another channel opens a table there.")


def _must_follow(say: Words, view: View) -> str:
    led = view.trick.led
    assert led is not None
    held = [chip(card) for card in view.hand if card.suit is led]
    sentence = FOLLOW_OR_TRUMP if len(view.legal) > len(held) else FOLLOW
    return capital(say(sentence, suit=say(SUITS[led]), cards=say.all_of(held), count=len(held)))
