"""One player's cards, under the table's picture."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import zip_longest

from discord import ButtonStyle

from bot.engine import Bid, Card, Move, View
from bot.engine.cards import in_order
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.engine.settled import Settled
from bot.records.endings import Presence, may_claim
from bot.tables.outcome import rivals_of
from bot.tables.play import would_forfeit
from bot.tables.table import Author, Seat, Table
from bot.ui.layout.audience import OnePerson, Secret
from bot.ui.layout.controls import AtTable, Control, OnGameMessage
from bot.ui.layout.screen import GOLD, GREY, Button, Option, Row, Screen, Select, row, rows
from bot.ui.layout.text import channel, dotted, label, lines, small
from bot.ui.screens import parts
from bot.ui.screens.names import Names
from bot.ui.screens.outcome import afterwards, ending, play_again
from bot.ui.screens.story import Story
from bot.ui.words import Words
from bot.ui.words import game as words
from bot.ui.words.cards import SUITS

_BLANK = "\u2800"  # Discord trims spaces from a label, but not this.
_BIDS = {Phase.STAND_OR_BEG: (Bid.STAND, Bid.BEG), Phase.GIVE_OR_RUN: (Bid.GIVE, Bid.RUN)}


class Play(OnGameMessage, name="move"):
    number: int  # of the move that the player is looking at
    move: Move


class Finish(OnGameMessage, name="finish", label="Finish hand", style=ButtonStyle.success):
    """Ends a settled hand for everyone."""

    number: int


class Discard(OnGameMessage, name="discard"):
    number: int


class Hint(AtTable, name="hint", label="Hint"):
    """Asks for the best move."""


class Refresh(OnGameMessage, name="refresh", label="Refresh"):
    """Gives an ephemeral hand a fresh token."""


class Claim(OnGameMessage, name="claim", label="Claim the win", style=ButtonStyle.success):
    """Ends a game whose other sides have all left."""


class More(AtTable, name="more", label="More"):
    """Shows what the hand leaves out."""


class Gap(Control, name="gap", label="·"):
    """Keeps a played card's place. It cannot be pressed."""

    place: int


def hand_screen(
    say: Words,
    table: Table,
    view: View,
    in_dm: bool,
    warning: str | None = None,
    pictured: bool = True,
    settled: Settled | None = None,
    in_words: bool = False,
) -> Secret:
    """`in_words` adds a line that names the cards, for someone who has turned pictures off."""
    assert view.seat is not None
    owner = OnePerson(table.seats[view.seat].user_id or 0)
    story = Story(view, Names(say, table.seats, view.seat), finished_early=table.finished_early)
    notes = lines(warning, story.cards_in_words() if in_words and view.hand else None)
    return Secret(owner, _hand(table, story, view.seat, in_dm, notes, pictured, settled))


def _hand(
    table: Table, story: Story, number: int, in_dm: bool, notes: str, pictured: bool, settled: Settled | None
) -> Screen:
    say, view, seat, game = story.say, story.view, table.seats[number], table.id
    elsewhere = in_dm and not table.place.is_dm
    place = small(say(words.WHERE, channel=channel(table.place.channel_id))) if elsewhere else None
    if table.place.is_guest:  # Its channel may have other games.
        place = small(say(words.GAME_IN, game=game, channel=channel(table.place.channel_id)))
    if table.ending:
        return Screen.of(
            place,
            *ending(table, view, story.names, pictured),
            row(
                parts.ShowTournament().button(say) if table.format.in_tournament and not in_dm else None,
                *play_again(say, table),
            ),
            # These come last, where a second tap on the last card would land.
            row(*afterwards(say, table)),
            colour=GOLD if table.ending.counts else GREY,
        )
    if seat.presence is Presence.RESIGNED:
        return Screen.of(lines(place, say(words.YOU_RESIGNED)), colour=GREY)

    to_move = view.turn == number and seat.attended and not table.paused
    settled = settled if to_move else None
    may_hint = to_move and not settled and len(view.legal) > 1
    if table.paused or seat.attended:
        line = dotted(
            say(words.PAUSED) if table.paused else turn_line(story, settled), parts.deadline(say, table)
        )
    else:
        line = say(words.YOU_ARE_AWAY)
    # A chat is anchored at its foot, so whatever comes and goes is above the cards.
    return Screen.of(
        place,
        story.picture() if pictured else story.position(),
        lines(
            _meanwhile(story, seat),
            story.early_finish(),
            notes,
            _lapse(say, table, seat),
            parts.absences(table, story.names),
            line,
        ),
        row(
            Finish(game, view.move_number).button(say) if settled else None,
            _claim_button(say, table, number) if seat.attended and may_claim(table.presences) else None,
            parts.pause_answer(say, table, number) if seat.attended else parts.Back(game).button(say),
        ),
        _discard_menu(say, table, view) if to_move and view.phase is Phase.DISCARD else None,
        *move_rows(say, view, lambda move: Play(game, view.move_number, move), to_move),
        _foot(say, game, may_hint if table.format.hints else None, in_dm),
        colour=None,  # A box would take a sixth of a narrow phone's width from the picture.
    )


def _meanwhile(story: Story, seat: Seat) -> str | None:
    """What the reader has missed, if others have moved for them or a whole hand has passed them by."""
    view, (hand, then) = story.view, seat.last_seen
    hands = view.hand_number - hand
    if not hands or not (seat.moved_by in (Author.CLOCK, Author.COMPUTER) or (seat.played and hands > 1)):
        return None
    gains = (now - before for now, before in zip_longest(view.scores, then, fillvalue=0))
    told = (f"{story.names.side(side)} **+{gain}**" for side, gain in enumerate(gains))
    return story.say(words.MEANWHILE, count=hands, points=dotted(*told))


def _lapse(say: Words, table: Table, seat: Seat) -> str | None:
    """That the clock has played the reader's last turn, and what another lapse will cost."""
    if not (seat.strikes and seat.attended):
        return None
    return say(words.TIME_RAN_OUT_FORFEIT if would_forfeit(table, seat) else words.TIME_RAN_OUT)


def _claim_button(say: Words, table: Table, seat: int) -> Button:
    return Claim(table.id).button(say, "" if rivals_of(table, seat) else say(words.END_THE_GAME))


@lru_cache(maxsize=2048)
def _foot(say: Words, game: int, may_hint: bool | None, in_dm: bool) -> Row | None:
    """`may_hint` is None in a game without hints."""
    return row(
        None if may_hint is None else Hint(game).button(say, disabled=not may_hint),
        parts.TableRules(game).button(say),
        More(game).button(say),
        None if in_dm else Refresh(game).button(say),
    )


def turn_line(story: Story, settled: Settled | None = None) -> str:
    """What a player needs while the picture is still loading."""
    view, led, say = story.view, story.view.trick.led, story.say
    if view.turn != view.seat:
        task = story.task(words.WAITING)
    elif settled:
        task = say(words.SETTLED[settled])
    elif led is None or all(isinstance(card, Card) and card.suit is led for card in view.legal):
        task = story.task(words.YOUR_TURN)
    else:
        follows = any(card.suit is led for card in view.hand)
        task = say(words.FOLLOW_OR_TRUMP if follows else words.PLAY_ANYTHING, suit=say(SUITS[led]))
    return f"{story.news()} {task}".strip()


def move_rows(say: Words, view: View, control: Callable[[Move], Control], to_move: bool) -> list[Row]:
    """The bids, if one is due, and then the cards, each where it has been since it was dealt."""
    legal = view.legal if to_move else ()
    played = [card for trick in (*view.tricks, view.trick) for seat, card in trick.plays if seat == view.seat]

    def button(place: int, card: Card) -> Button:
        if card in view.hand:
            style = ButtonStyle.primary if card.suit is view.trumps else ButtonStyle.secondary
            return control(card).button(say, label(card, view.trumps), style, disabled=card not in legal)
        return _gap(say, place, card.points(view.trumps))

    cards = [button(*each) for each in enumerate(in_order((*view.hand, *played, *view.discards)))]
    bids = [
        control(bid).button(say, say(words.BID_BUTTONS[bid]), ButtonStyle.success, bid not in legal)
        for bid in _BIDS.get(view.phase, ())
        if to_move
    ]
    return [*rows(bids), *rows(cards)]


@cache
def _gap(say: Words, place: int, points: int) -> Button:
    """A played card's place. It is about as wide as the card was, so that those beside it stay put."""
    padding = _BLANK * (1 + bool(points) + (points >= 10))
    return Gap(place).button(say, f"{padding}{say(Gap.label)}{padding}", disabled=True)


def _discard_menu(say: Words, table: Table, view: View) -> Select:
    needed = len(view.hand) - HAND_SIZE
    plain = [card for card in view.hand if card.suit is not view.trumps]
    options = (
        Option(label(card, view.trumps), card) for card in (plain if len(plain) >= needed else view.hand)
    )
    return Discard(table.id, view.move_number).menu(
        say(words.CHOOSE_DISCARDS, count=needed), options, needed, needed
    )
