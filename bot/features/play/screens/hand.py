"""One player's cards, under the table's picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import zip_longest
from typing import Literal

from discord import ButtonStyle

from bot.engine import Bid, Card, Move, View
from bot.engine.cards import in_order
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.engine.settled import Settled
from bot.features.links import Hint
from bot.features.play.screens import parts
from bot.features.play.screens.outcome import result_screen
from bot.features.play.screens.parts import YOU_ARE_AWAY, YOU_RESIGNED, Back, TableRules
from bot.features.play.screens.story import Story
from bot.records.endings import Presence, may_claim
from bot.sentences import Plural, Sentence
from bot.store.people import Preferences
from bot.tables.outcome import rivals_of
from bot.tables.play import would_forfeit
from bot.tables.table import Author, Seat, Table
from bot.ui.controls import AtTable, Control, OnGameMessage
from bot.ui.names import Names
from bot.ui.screen import GREY, Button, OnePerson, Option, Row, Screen, Secret, Select, row, rows
from bot.ui.text import SUITS, dotted, label, lines
from bot.ui.words import Words

_BLANK = "\u2800"  # Discord trims spaces from a label, but not this.
_BIDS = {Phase.STAND_OR_BEG: (Bid.STAND, Bid.BEG), Phase.GIVE_OR_RUN: (Bid.GIVE, Bid.RUN)}
YOUR_TURN = {
    Phase.STAND_OR_BEG: Sentence("**Stand on {suit}, or beg?**"),
    Phase.GIVE_OR_RUN: Sentence("**Give a point, or run the cards?**"),
    Phase.DISCARD: Plural("**Discard {count} card**", "**Discard {count} cards**"),
    Phase.PLAY: Sentence("**Your lead**"),
}
SETTLED = {
    Settled.NO_SCORING_TRUMPS: Sentence("**The points are settled:** no scoring trump is left"),
    Settled.TRUMPS_SAFE: Sentence("**The points are settled:** no scoring trump can be caught"),
    Settled.SAME_TOTALS: Sentence("**The points are settled:** every way of playing scores the same"),
}
RemarkKey = Literal["praise", "ouch", "thanks"]
REMARKS: dict[RemarkKey, Sentence] = {
    "praise": Sentence("Well played"),
    "ouch": Sentence("Ouch"),
    "thanks": Sentence("Thanks"),
}
ROOM_FOR_REMARKS = 15  # the most cards beside which the remark buttons fit Discord's 40 components
BID_BUTTONS = {
    Bid.STAND: Sentence("Stand"),
    Bid.BEG: Sentence("Beg"),
    Bid.GIVE: Sentence("Give 1 point"),
    Bid.RUN: Sentence("Run the cards"),
}


class Play(OnGameMessage, name="move"):
    number: int  # the move number that the player was looking at
    move: Move


class FinishHand(OnGameMessage, name="finish", label=Sentence("Finish hand"), style=ButtonStyle.success):
    """Ends a settled hand for everyone."""

    number: int


class Discard(OnGameMessage, name="discard"):
    number: int


class Refresh(OnGameMessage, name="refresh", label=Sentence("Refresh")):
    """Redraws an ephemeral hand. The click's token lets the bot edit it for 15 more minutes."""


class Claim(OnGameMessage, name="claim", label=Sentence("Claim the win"), style=ButtonStyle.success):
    """Ends a game whose other sides have all left."""


class More(AtTable, name="more", label=Sentence("More")):
    """Shows the tricks so far, and the controls that the hand has no room for."""


class MakeRemark(OnGameMessage, name="remark"):
    """Says one of `REMARKS` to the table."""

    key: RemarkKey


class Gap(Control, name="gap", label="·"):
    """A disabled button that keeps a played card's place in the row."""

    place: int


def hand_screen(
    say: Words,
    table: Table,
    view: View,
    in_dm: bool,
    warning: str | None = None,
    pictured: bool = True,
    settled: Settled | None = None,
    preferences: Preferences = Preferences(),  # noqa: B008 (a tuple)
) -> Secret:
    assert view.seat is not None
    number, seat, game = view.seat, table.seats[view.seat], table.id
    owner, names = OnePerson(seat.user_id or 0), Names(say, table.seats, number)
    place = parts.place(say, table, in_dm)
    if table.ending:
        result = result_screen(table, view, names, pictured, in_dm)
        return Secret(owner, replace(result, blocks=(place, *result.blocks)) if place else result)
    if seat.presence is Presence.RESIGNED:
        return Secret(owner, Screen.of(lines(place, say(YOU_RESIGNED)), colour=GREY))

    story = Story(view, names, finished_early=table.finished_early, catch=seat.new_catch)
    to_move = view.turn == number and seat.attended and not table.paused
    settled = settled if to_move else None
    may_hint = to_move and not settled and len(view.legal) > 1
    remarks = preferences.remarks and len(table.people) > 1
    has_room = len(_dealt(view)) <= ROOM_FOR_REMARKS
    line = say("⏸ **Paused**") if table.paused else turn_line(story, settled)
    # Discord anchors a chat at the bottom, so optional lines go above the cards to keep the cards still.
    screen = Screen.of(
        place,
        story.picture() if pictured else story.position(),
        lines(
            _meanwhile(story, seat),
            story.caught(),
            story.early_finish(),
            warning,
            story.cards_in_words() if view.hand and not preferences.pictures else None,
            _lapse(say, table, seat),
            parts.absences(table, names),
            parts.said(names, seat.new_remark) if remarks else None,
            dotted(line, parts.deadline(say, table)) if table.paused or seat.attended else say(YOU_ARE_AWAY),
        ),
        row(
            FinishHand(game, view.move_number).button(say) if settled else None,
            Claim(game).button(say, "" if rivals_of(table, number) else say("End the game"))
            if seat.attended and may_claim(table.presences)
            else None,
            parts.pause_answer(say, table, number) if seat.attended else Back(game).button(say),
        ),
        _discard_menu(say, table, view) if to_move and view.phase is Phase.DISCARD else None,
        *move_rows(say, view, lambda move: Play(game, view.move_number, move), to_move),
        _remarks(say, game, seat.attended and not seat.has_remarked) if remarks and has_room else None,
        _foot(say, game, may_hint if table.format.hints else None, in_dm),
        colour=None,  # A coloured container would cost the picture a sixth of a narrow phone's width.
    )
    return Secret(owner, screen)


@lru_cache(maxsize=2048)
def _remarks(say: Words, game: int, enabled: bool) -> Row | None:
    return row(
        *(MakeRemark(game, key).button(say, say(REMARKS[key]), disabled=not enabled) for key in REMARKS)
    )


def _meanwhile(story: Story, seat: Seat) -> str | None:
    """The points since the reader's last move, if others moved for them or they missed a whole hand."""
    view, (hand, then) = story.view, seat.last_seen
    hands = view.hand_number - hand
    if not hands or not (seat.moved_by in (Author.CLOCK, Author.COMPUTER) or (seat.played and hands > 1)):
        return None
    gains = (now - before for now, before in zip_longest(view.scores, then, fillvalue=0))
    told = (f"{story.names.side(side)} **+{gain}**" for side, gain in enumerate(gains))
    missed = Plural(
        "Since your last move, {count} hand has ended: {points}",
        "Since your last move, {count} hands have ended: {points}",
    )
    return story.say(missed, count=hands, points=dotted(*told))


def _lapse(say: Words, table: Table, seat: Seat) -> str | None:
    """A warning that the clock played the reader's last turn, with what a second such turn will cost."""
    if not (seat.strikes and seat.attended):
        return None
    return say(
        Sentence("⏱ **Your time ran out.** If it does again, you forfeit this game.")
        if would_forfeit(table, seat)
        else Sentence("⏱ **Your time ran out.** If it does again, a computer takes your seat.")
    )


@lru_cache(maxsize=2048)
def _foot(say: Words, game: int, may_hint: bool | None, in_dm: bool) -> Row | None:
    """The buttons under a hand. `may_hint` is False to disable Hint, and None to omit it."""
    return row(
        None if may_hint is None else Hint(game).button(say, disabled=not may_hint),
        TableRules(game).button(say),
        More(game).button(say),
        None if in_dm else Refresh(game).button(say),
    )


def turn_line(story: Story, settled: Settled | None = None) -> str:
    """What has just happened and what is due now, which is enough to play by while the picture loads."""
    view, led, say = story.view, story.view.trick.led, story.say
    if view.turn != view.seat:
        return f"{story.news()} {story.waiting()}".strip()
    if settled:
        task = SETTLED[settled]
    elif led is None:
        task = YOUR_TURN[view.phase]
    elif not any(card.suit is led for card in view.hand):
        task = Sentence("You have no {suit}: **play any card**")
    elif all(isinstance(card, Card) and card.suit is led for card in view.legal):
        task = Sentence("**Follow {suit}**")
    else:
        task = Sentence("**Follow {suit} or trump**")
    prompt = say(task, suit=say(SUITS[led or view.trumps]), count=len(view.hand) - HAND_SIZE)
    return f"{story.news()} {prompt}".strip()


def move_rows(say: Words, view: View, control: Callable[[Move], Control], to_move: bool) -> list[Row]:
    """The button rows: the bids, if one is due, then the cards, each staying where it was dealt."""
    legal = view.legal if to_move else ()

    def button(place: int, card: Card) -> Button:
        if card in view.hand:
            style = ButtonStyle.primary if card.suit is view.trumps else ButtonStyle.secondary
            return control(card).button(say, label(card, view.trumps), style, disabled=card not in legal)
        return _gap(say, place, card.points(view.trumps))

    cards = [button(*each) for each in enumerate(_dealt(view))]
    bids = [
        control(bid).button(say, say(BID_BUTTONS[bid]), ButtonStyle.success, bid not in legal)
        for bid in _BIDS.get(view.phase, ())
        if to_move
    ]
    return [*rows(bids), *rows(cards)]


def _dealt(view: View) -> Sequence[Card]:
    """All the cards that the reader has held in this hand, in order."""
    played = [card for trick in (*view.tricks, view.trick) for seat, card in trick.plays if seat == view.seat]
    return in_order((*view.hand, *played, *view.discards))


@cache
def _gap(say: Words, place: int, points: int) -> Button:
    """A placeholder about as wide as the played card, so that the cards beside it do not move."""
    padding = _BLANK * (1 + bool(points) + (points >= 10))
    return Gap(place).button(say, f"{padding}{say(Gap.label)}{padding}", disabled=True)


def _discard_menu(say: Words, table: Table, view: View) -> Select:
    needed = len(view.hand) - HAND_SIZE
    plain = [card for card in view.hand if card.suit is not view.trumps]
    cards = plain if len(plain) >= needed else view.hand
    options = (Option(label(card, view.trumps), card) for card in cards)
    prompt = say(Plural("Choose {count} card to discard", "Choose {count} cards to discard"), count=needed)
    return Discard(table.id, view.move_number).menu(prompt, options, needed, needed)
