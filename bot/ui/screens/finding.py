"""Waiting for an opponent."""

from dataclasses import replace

from discord import ButtonStyle

from bot.sentences import Sentence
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

LINE = {
    Clock.LIVE: Sentence("{name} is looking for a live game, until {time}."),
    Clock.SLOW: Sentence("{name} is looking for a slow game, a move a day, until {time}."),
}
INSTEAD = {Clock.LIVE: Sentence("A live game instead"), Clock.SLOW: Sentence("A slow game instead")}


class FindGame(Control, name="find", label=Sentence("Find a game"), style=ButtonStyle.success):
    clock: Clock


class Accept(Control, name="accept", label=Sentence("Accept"), style=ButtonStyle.success):
    seek: int


class Confirm(Control, name="ready", label=Sentence("I'm ready"), style=ButtonStyle.success):
    seek: int


class StopWaiting(Control, name="stop-waiting", label=Sentence("Stop waiting")):
    seek: int


def line_screen(say: Words, seek: Seek) -> Screen:
    text = say(LINE[Clock(seek.clock)], name=f"**{alone(say, seek.owner.name)}**", time=_until(seek))
    roles = (seek.role_id,) if seek.role_id else ()
    text = lines(*(f"<@&{role}>" for role in roles), text)
    return replace(note(text, Accept(seek.id).button(say), StopWaiting(seek.id).button(say)), roles=roles)


def question_screen(say: Words, seek: Seek) -> Screen:
    assert seek.taker is not None
    owner = seek.owner.user_id
    return note(
        say(
            "{owner}, {taker} will play you. Are you ready? The offer ends {when}.",
            owner=f"<@{owner}>",
            taker=alone(say, seek.taker.name),
            when=moment(seek.until),
        ),
        Confirm(seek.id).button(say),
        StopWaiting(seek.id).button(say, say("Not now")),
        mentions=[owner],
    )


def match_screen(say: Words, game: GameRow, users: list[int]) -> Screen:
    sentence = (
        Sentence("{people}, your game has begun. Play it by DM, or with this button.")
        if place_of(game).is_guest
        else Sentence("{people}, your game has begun in {channel}.")
    )
    text = say(sentence, people=say.all_of(f"<@{user}>" for user in users), channel=channel(game.channel_id))
    return note(text, MyHand(game.id).button(say), mentions=users)


def offer_letter(say: Words, channel_id: int, ran_out: bool) -> Screen:
    return note(
        say(
            Sentence(
                "Your offer of a game in {channel} has run out. `/fives find` puts you back on the list."
            )
            if ran_out
            else Sentence(
                "The person who accepted your offer in {channel} can no longer play. "
                "You are back on the list."
            ),
            channel=channel(channel_id),
        )
    )


def progress_screen(say: Words, seek: Seek) -> Screen:
    """The answer to whoever has just looked for a game, or said yes to one."""
    if seek.agreed:
        return note(say("You have a game. The table is opening."))
    if seek.taker:
        return note(
            say(
                "{name} has waited a while, so I am asking them first. If they have not said yes {when}, "
                "you take their "
                "place on the list.",
                name=alone(say, seek.owner.name),
                when=moment(seek.until),
            )
        )
    other = Clock.SLOW if seek.clock == Clock.LIVE else Clock.LIVE
    return note(
        say(
            "You are on the list until {time}, and I will mention you. "
            "Play the daily or a computer meanwhile.",
            time=_until(seek),
        ),
        FindGame(other).button(say, say(INSTEAD[other]), ButtonStyle.secondary),
        StopWaiting(seek.id).button(say),
    )


def _until(seek: Seek) -> str:
    return moment(seek.until, "t" if seek.clock == Clock.LIVE else "f")
