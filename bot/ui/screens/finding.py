"""Waiting for an opponent."""

from dataclasses import replace

from discord import ButtonStyle

from bot.store.games import GameRow
from bot.store.seeks import Seek
from bot.tables.clock import Clock
from bot.tables.saving import place_of
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Screen, note
from bot.ui.layout.text import channel, lines, moment
from bot.ui.screens.names import alone
from bot.ui.screens.parts import MyHand
from bot.ui.words import Words
from bot.ui.words import club as words


class FindGame(Control, name="find", label="Find a game", style=ButtonStyle.success):
    clock: Clock


class Accept(Control, name="accept", label="Accept", style=ButtonStyle.success):
    seek: int


class Confirm(Control, name="ready", label="I'm ready", style=ButtonStyle.success):
    seek: int


class StopWaiting(Control, name="stop-waiting", label="Stop waiting"):
    seek: int


def line_screen(say: Words, seek: Seek) -> Screen:
    text = say(words.LINE[Clock(seek.clock)], name=f"**{alone(say, seek.owner.name)}**", time=_until(seek))
    roles = (seek.role_id,) if seek.role_id else ()
    text = lines(*(f"<@&{role}>" for role in roles), text)
    return replace(note(text, Accept(seek.id).button(say), StopWaiting(seek.id).button(say)), roles=roles)


def question_screen(say: Words, seek: Seek) -> Screen:
    assert seek.taker is not None
    owner = seek.owner.user_id
    return note(
        say(words.QUESTION, owner=f"<@{owner}>", taker=alone(say, seek.taker.name), when=moment(seek.until)),
        Confirm(seek.id).button(say),
        StopWaiting(seek.id).button(say, say(words.NOT_NOW)),
        mentions=[owner],
    )


def match_screen(say: Words, game: GameRow, users: list[int]) -> Screen:
    sentence = words.MATCH_BY_DM if place_of(game).is_guest else words.MATCH
    text = say(sentence, people=say.all_of(f"<@{user}>" for user in users), channel=channel(game.channel_id))
    return note(text, MyHand(game.id).button(say), mentions=users)


def offer_letter(say: Words, channel_id: int, ran_out: bool) -> Screen:
    return note(say(words.RAN_OUT if ran_out else words.DESERTED, channel=channel(channel_id)))


def progress_screen(say: Words, seek: Seek) -> Screen:
    """The answer to whoever has just looked for a game, or said yes to one."""
    if seek.agreed:
        return note(say(words.MATCHED))
    if seek.taker:
        return note(say(words.ASKING, name=alone(say, seek.owner.name), when=moment(seek.until)))
    other = Clock.SLOW if seek.clock == Clock.LIVE else Clock.LIVE
    return note(
        say(words.YOU_WAIT, time=_until(seek)),
        FindGame(other).button(say, say(words.INSTEAD[other]), ButtonStyle.secondary),
        StopWaiting(seek.id).button(say),
    )


def _until(seek: Seek) -> str:
    return moment(seek.until, "t" if seek.clock == Clock.LIVE else "f")
