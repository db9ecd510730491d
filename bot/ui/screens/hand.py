"""One player's cards, with enough of the table to play from."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.engine import Bid, Card, Move, View
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.records.endings import Ending, Presence, may_claim
from bot.tables.outcome import rivals_of
from bot.tables.table import Table
from bot.ui.audience import OnePerson, Secret
from bot.ui.controls import AtTable, Control, OnGameMessage
from bot.ui.names import Names
from bot.ui.screen import FELT, GOLD, GREY, Button, Option, Row, Screen, Select, note, row, rows
from bot.ui.screens import parts
from bot.ui.screens.outcome import Rematch, afterwards, outcome
from bot.ui.story import Story
from bot.ui.text import channel, chips, dotted, label, lines, small
from bot.ui.words import Words
from bot.ui.words import game as words
from bot.ui.words.cards import SUITS

_BIDS = {Phase.STAND_OR_BEG: (Bid.STAND, Bid.BEG), Phase.GIVE_OR_RUN: (Bid.GIVE, Bid.RUN)}


class Play(OnGameMessage, name="move"):
    number: int  # of the move that the player is looking at
    move: Move


class Discard(OnGameMessage, name="discard"):
    number: int


class Hint(AtTable, name="hint", label="Hint"):
    """Asks for the best move."""


class Refresh(OnGameMessage, name="refresh", label="Refresh"):
    """Gives an ephemeral hand a fresh token."""


class Claim(OnGameMessage, name="claim", label="Claim the win", style=ButtonStyle.success):
    """Ends a game whose other sides have all left."""


def hand_screen(say: Words, table: Table, view: View, in_dm: bool, warning: str | None = None) -> Secret:
    assert view.seat is not None
    return Secret(
        OnePerson(table.seats[view.seat].user_id or 0), _hand(say, table, view, view.seat, in_dm, warning)
    )


def _hand(say: Words, table: Table, view: View, number: int, in_dm: bool, warning: str | None) -> Screen:
    seat, story = table.seats[number], Story(view, Names(say, table.seats, number))
    link = f"https://discord.com/channels/{table.place.guild_id}/{table.place.channel_id}"
    way_out = Button(say(words.TABLE_LINK), link, ButtonStyle.link) if in_dm else None
    place = small(say(words.WHERE, channel=channel(table.place.channel_id), game=table.id)) if in_dm else None
    if table.ending:
        return Screen.of(
            lines(place, outcome(table, story.names)),
            story.past(),
            row(*afterwards(say, table)),
            # Rematch comes last, away from where a second tap on the last card would land.
            None if table.ending is Ending.CHANNEL_GONE else row(way_out, Rematch(table.id).button(say)),
            colour=GOLD if table.ending.counts else GREY,
        )
    if seat.presence is Presence.RESIGNED:
        return Screen.of(lines(place, say(words.YOU_RESIGNED)), colour=GREY)

    to_move = view.turn == number and seat.attended and not table.paused
    if table.paused or not seat.attended:
        turn = say(words.PAUSED if table.paused else words.YOU_ARE_AWAY)
    else:
        turn = _prompt(story) if to_move else story.task(words.WAITING)
    claim = Claim(table.id).button(say, "" if rivals_of(table, number) else say(words.END_THE_GAME))
    return Screen.of(
        lines(place, f"### {story.trumps()}", story.scores()),
        lines(
            story.past(),
            None if view.tricks else story.deal(),
            parts.absences(table, story.names),
            warning,
            say(words.YOUR_CARDS, cards=chips(view.hand)),
            story.trick(),
            dotted(turn, parts.deadline(say, table)),
        ),
        _discard_menu(say, table, view) if to_move and view.phase is Phase.DISCARD else None,
        *move_rows(say, view, lambda move: Play(table.id, view.move_number, move), to_move),
        row(
            claim if seat.attended and may_claim(table.presences) else None,
            Hint(table.id).button(say, disabled=not to_move)
            if table.format.hints and seat.attended
            else None,
            parts.pause_button(say, table, number) if seat.attended else parts.Back(table.id).button(say),
            way_out or Refresh(table.id).button(say),
        ),
        colour=GOLD if to_move else FELT,
    )


def moved_down(say: Words, game_id: int) -> Screen:
    return note(f"-# {say(words.MOVED_DOWN)}", Refresh(game_id).button(say))


def _prompt(story: Story) -> str:
    view, led, say = story.view, story.view.trick.led, story.say
    if led is None or all(isinstance(card, Card) and card.suit is led for card in view.legal):
        return story.task(words.YOUR_TURN)
    follows = any(card.suit is led for card in view.hand)
    return say(words.FOLLOW_OR_TRUMP if follows else words.PLAY_ANYTHING, suit=say(SUITS[led]))


def move_rows(say: Words, view: View, control: Callable[[Move], Control], to_move: bool) -> list[Row]:
    """The bids, if one is due, and then the cards."""
    legal, suit = view.legal if to_move else (), say(SUITS[view.trumps])
    cards = [
        control(card).button(say, label(card, view.trumps), _style(card, view), disabled=card not in legal)
        for card in view.hand
    ]
    bids = [
        control(bid).button(
            say, say(words.BID_BUTTONS[bid], suit=suit), ButtonStyle.success, bid not in legal
        )
        for bid in _BIDS.get(view.phase, ())
        if to_move
    ]
    return [*rows(bids), *rows(cards)]


def _style(card: Card, view: View) -> ButtonStyle:
    return ButtonStyle.primary if card.suit is view.trumps else ButtonStyle.secondary


def _discard_menu(say: Words, table: Table, view: View) -> Select:
    needed = len(view.hand) - HAND_SIZE
    plain = [card for card in view.hand if card.suit is not view.trumps]
    options = (
        Option(label(card, view.trumps), card) for card in (plain if len(plain) >= needed else view.hand)
    )
    return Discard(table.id, view.move_number).menu(
        say(words.CHOOSE_DISCARDS, count=needed), options, needed, needed
    )
