"""A table together with its seed and cards. Play, a restart and a replay all build it from the log."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.engine import Bid, Card, Game
from bot.engine.cards import MOVES
from bot.engine.deal import Phase
from bot.engine.settled import Settled, why_settled
from bot.engine.trick import Trick
from bot.records.endings import Presence
from bot.store.games import Entry
from bot.store.people import Preferences
from bot.store.results import Played
from bot.tables.table import Author, Catch, Seat, Table


class Event(StrEnum):
    """What the log holds besides moves."""

    FINISH = "finish"  # a settled hand, whose remaining cards follow as automatic moves
    RESIGN = "resign"
    AWAY = "away"
    BACK = "back"
    ASK_PAUSE = "ask_pause"
    WITHDRAW_PAUSE = "withdraw_pause"
    PAUSE = "pause"
    RESUME = "resume"


@dataclass(frozen=True, slots=True)
class State:
    table: Table
    seed: bytes = field(repr=False)
    preferences: Mapping[int, Preferences] = field(default_factory=dict)  # of its people
    dealt: Game | None = None
    last: Entry | None = field(default=None, repr=False)
    unsaved: tuple[Entry, ...] = field(default=(), repr=False)
    settled: Settled | None = field(default=None, repr=False)  # set by `assessed`

    @property
    def game(self) -> Game:
        assert self.dealt is not None, "the game has not started"
        return self.dealt

    def with_table(self, table: Table) -> State:
        """The state with another table, and with the first hand dealt if that table has just started."""
        if not table.started or self.dealt is not None:
            return replace(self, table=table)
        game = Game.new(len(table.seats), seed=self.seed, rules=table.rules)
        table = replace(table, totals=(game.scores,))
        return replace(self, table=table, dealt=game)

    def assessed(self) -> State:
        """The state with `settled` worked out. Only the last position of a run of moves needs this."""
        settled = why_settled(self.dealt) if self.dealt and not self.table.ending else None
        return replace(self, settled=settled) if settled is not self.settled else self

    def log(self, at: float, seat: int, author: Author, what: str) -> State:
        """The state after a new move or event, whose entry is kept in `unsaved` until it is stored."""
        entry = Entry(self.last.number + 1 if self.last else 0, at, seat, author.value, str(what))
        return self.after(entry, (*self.unsaved, entry))

    def after(self, entry: Entry, unsaved: tuple[Entry, ...] = ()) -> State:
        if entry.entry not in MOVES:
            return replace(self, table=self._after_event(entry), last=entry, unsaved=unsaved)
        if entry.seat != self.game.turn:
            raise ValueError(f"entry {entry.number} is out of turn")
        game, table = self.game.play(entry.entry), self.table
        author, seat = Author(entry.author), table.seats[entry.seat]
        if author is Author.PERSON:
            seat = _moved_in_person(seat, entry.at, self.game)
        elif author is Author.CLOCK:
            # Several discards made at one deadline are one missed turn.
            same_turn = self.last is not None and self.last[1:4] == entry[1:4]
            seat = replace(seat, strikes=seat.strikes + (not same_turn))
        bid_by = author if isinstance(MOVES[entry.entry], Bid) else seat.bid_by
        if (author, bid_by) != (seat.moved_by, seat.bid_by):
            seat = replace(seat, moved_by=author, bid_by=bid_by)
        table = replace(table, seats=table.with_seat(entry.seat, seat), moved_at=entry.at)
        deal = self.game.deal
        if deal.phase is Phase.PLAY and len(deal.trick.plays) == game.players - 1:
            table = _with_catch(table, deal.trick.plus(entry.seat, Card(entry.entry)), self.game)
        if deal.phase is not Phase.PLAY and game.phase is Phase.PLAY and why_settled(game):
            table = replace(table, dull_hands=table.dull_hands + 1)
        if game.winner is not None or game.hand_number != self.game.hand_number:
            table = replace(table, pause_votes=frozenset(), totals=(*table.totals, game.scores))
        return State(table, self.seed, self.preferences, game, entry, unsaved)

    def _after_event(self, entry: Entry) -> Table:
        event, number, move = Event(entry.entry), entry.seat, self.game.move_number
        table, seat, hand = self.table, self.table.seats[number], self.game.hand_number
        match event:
            case Event.FINISH:
                if entry.author == Author.PERSON:
                    seat = _moved_in_person(seat, entry.at, self.game)
                return replace(table, seats=table.with_seat(number, seat), finished_early=hand)
            case Event.RESIGN | Event.AWAY:
                presence = Presence.AWAY if event is Event.AWAY else Presence.RESIGNED
                seat = replace(seat, presence=presence, played=table.played(number))
                return replace(table, seats=table.with_seat(number, seat), pause_votes=frozenset())
            case Event.BACK:
                seat = replace(seat, presence=Presence.HERE, strikes=0)
                return replace(table, seats=table.with_seat(number, seat))
            case Event.ASK_PAUSE:
                if not table.pause_votes:
                    table = replace(table, pause_calls=table.pause_calls + 1, pause_asked_at=move)
                return replace(table, pause_votes=table.pause_votes | {number})
            case Event.WITHDRAW_PAUSE:
                votes = table.pause_votes - {number}
                return replace(table, pause_votes=votes, pause_calls=table.pause_calls + (not votes))
            case Event.PAUSE:
                table = replace(table, pause_votes=frozenset(), pause_calls=table.pause_calls + 1)
                return replace(table, paused=True, pauses=table.pauses + 1)
            case Event.RESUME:
                table = replace(table, paused=False, pause_calls=table.pause_calls + 1, resumed_at=move)
                return replace(table, resumed_by=number if entry.author == Author.PERSON else None)


def _with_catch(table: Table, trick: Trick, game: Game) -> Table:
    """The table with the catch that a finished trick made, if it made one."""
    catch = Catch(trick, game.deal.trumps, game.hand_number)
    if not catch.cards:
        return table
    if (seat := table.seats[catch.seat]).attended:
        seat = replace(seat, catches=seat.catches.plus(catch.cards))
        table = replace(table, seats=table.with_seat(catch.seat, seat))
    if any(card.rank in "T5" for card in catch.cards):
        table = replace(table, seats=tuple(replace(seat, new_catch=catch) for seat in table.seats))
    if table.best_catch is None or catch.points > table.best_catch.points:
        table = replace(table, best_catch=catch)
    return table


def _moved_in_person(seat: Seat, at: float, game: Game) -> Seat:
    return replace(
        seat,
        strikes=0,
        played=max(seat.played, Played.A_MOVE),
        active_at=at,
        moved_by=Author.PERSON,
        last_seen=(game.hand_number, game.scores),
        new_catch=None,
        new_remark=None,
        has_remarked=False,
    )
