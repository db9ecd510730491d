"""Chooses the words for a refusal, so that its advice works where it is given."""

from collections.abc import Hashable

import discord

from bot.club.daily.refusal import WhyNot
from bot.engine import Card, View
from bot.engine.errors import Fault
from bot.tables import lobby
from bot.tables.clock import PAUSES_A_GAME
from bot.tables.refusal import Refusal, Why
from bot.tables.table import Stage
from bot.ui.incoming.context import Context
from bot.ui.layout.text import channel, chip, chips
from bot.ui.platform.permissions import holds_threads
from bot.ui.screens.names import Names
from bot.ui.screens.story import Story
from bot.ui.words import Sentence, Words, capital, club, daily, game, tournament
from bot.ui.words import refusals as words
from bot.ui.words.cards import SUITS

_CLUB: dict[Hashable, Sentence] = {
    why: words for each in (club, tournament) for why, words in each.REASONS.items()
}


def explain(ctx: Context, refusal: Refusal) -> str:
    why, say, live = refusal.why, ctx.say, ctx.about
    why = _CLUB.get(why, why)
    if isinstance(why, Sentence):
        return say(why, **refusal.blanks)
    if isinstance(why, WhyNot):
        return say(daily.REFUSALS[why])
    if why is Why.NOT_SEATED and live and live.table.ending:
        return say(words.WERE_NOT_PLAYING)
    if why is Why.NOT_SEATED and live and live.table.stage is Stage.LOBBY:
        try:
            lobby.join(live.table, ctx.user_id, ctx.name)
        except Refusal as barred:
            return explain(ctx, barred)
        return say(words.JOIN_FIRST)
    if why is Why.CHANNEL_BUSY and ctx.in_dm:
        return say(words.DM_BUSY)
    if why is Why.NOT_HOST and ctx.user_id not in ctx.live.table.people:
        return say(words.ONLY_THE_HOST)
    if why in words.REASONS:
        return say(words.REASONS[why], another=_another_table(ctx), pauses=PAUSES_A_GAME)
    # A move away from any table brings its own view and seats.
    if not isinstance(story := refusal.blanks.get("story"), Story):
        seen = ctx.live.view(ctx.user_id)
        assert seen is not None
        story = Story(seen, Names(say, ctx.live.table.seats))
    view = story.view
    if why is Why.NOT_YOUR_TURN:
        return story.task(game.NOT_YOUR_TURN)
    if why is Fault.MUST_FOLLOW:
        return _must_follow(say, view)
    if why is Fault.NOT_HELD and isinstance(card := refusal.blanks["move"], Card):
        return say(words.NOT_HELD, card=chip(card), cards=chips(c for c in view.legal if isinstance(c, Card)))
    commands = (f"`/fives {'play' if isinstance(move, Card) else move}`" for move in view.legal)
    return story.task(game.NOT_NOW, commands=say.one_of(dict.fromkeys(commands)))


def _another_table(ctx: Context) -> str:
    here = ctx.interaction.channel
    if isinstance(here, discord.Thread) and holds_threads(here.parent):
        return ctx.say(words.THREAD_IN_PARENT, channel=channel(here.parent_id))
    return ctx.say(words.THREAD_HERE if holds_threads(here) else words.OTHER_CHANNEL)


def _must_follow(say: Words, view: View) -> str:
    led = view.trick.led
    assert led is not None
    held = [chip(card) for card in view.hand if card.suit is led]
    sentence = words.MUST_FOLLOW_OR_TRUMP if len(view.legal) > len(held) else words.MUST_FOLLOW
    return capital(say(sentence, suit=say(SUITS[led]), cards=say.all_of(held), count=len(held)))
