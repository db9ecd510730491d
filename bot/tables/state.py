"""A table together with its secrets. Play, a restart and a replay all build it from the same log."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.engine import Bid, Card, Game
from bot.engine.cards import MOVES
from bot.engine.deal import Phase
from bot.engine.rules import side_of
from bot.engine.settled import Settled, why_settled
from bot.records.endings import Presence
from bot.store.games import Entry
from bot.store.people import Preferences
from bot.store.results import Feats, Played
from bot.tables.outcome import with_hand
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
    feats: tuple[Feats, ...] = ()  # of the hands that are over
    feats_on_leaving: tuple[Feats, ...] = ()
    helped: frozenset[int] = frozenset()  # seats for which the clock or a computer has moved in this hand
    own_bid: bool = False  # this hand's eldest stood or begged in person
    last: Entry | None = field(default=None, repr=False)
    unsaved: tuple[Entry, ...] = field(default=(), repr=False)
    settled: Settled | None = field(default=None, repr=False)  # known after `assessed`

    @property
    def game(self) -> Game:
        assert self.dealt is not None, "the game has not started"
        return self.dealt

    def with_table(self, table: Table) -> State:
        """Deals the first hand if `table` has just started."""
        if not table.started or self.dealt is not None:
            return replace(self, table=table)
        game = Game.new(len(table.seats), seed=self.seed, rules=table.rules)
        feats = (Feats(),) * game.players
        table = replace(table, totals=(game.scores,))
        return replace(self, table=table, dealt=game, feats=feats, feats_on_leaving=feats)

    def assessed(self) -> State:
        """The state with `settled` worked out. Only the position that a table stops at needs it."""
        settled = why_settled(self.dealt) if self.dealt and not self.table.ending else None
        return replace(self, settled=settled) if settled is not self.settled else self

    def feats_now(self) -> tuple[Feats, ...]:
        """Each seat's feats, counting the hand in play. For someone who has left, as they were then."""
        game = self.game
        so_far = self.feats
        if game.winner is None:
            so_far = tuple(
                with_hand(f, game.deal, n, game.players, self.own_bid) for n, f in enumerate(so_far)
            )
        return tuple(
            (self.feats_on_leaving if seat.presence.left else so_far)[n]
            for n, seat in enumerate(self.table.seats)
        )

    def log(self, at: float, seat: int, author: Author, what: str) -> State:
        """The state after a new move or event, which is yet to be saved."""
        entry = Entry(self.last.number + 1 if self.last else 0, at, seat, author.value, str(what))
        return replace(self.after(entry), unsaved=(*self.unsaved, entry))

    def after(self, entry: Entry) -> State:
        if entry.entry in MOVES:
            return self._after_move(entry)
        table = self._after_event(entry)
        return replace(self, table=table, last=entry, feats_on_leaving=self.feats_now())

    def _after_move(self, entry: Entry) -> State:
        if entry.seat != self.game.turn:
            raise ValueError(f"entry {entry.number} is out of turn")
        game, table, feats = self.game.play(entry.entry), self.table, self.feats
        author, seat = Author(entry.author), table.seats[entry.seat]
        own_bid = author is Author.PERSON if entry.entry in (Bid.STAND, Bid.BEG) else self.own_bid

        helped = self.helped
        if author is Author.PERSON:
            seat = _moved_in_person(seat, entry.at, self.game)
        elif author is Author.CLOCK:
            # Several discards made at one deadline are one missed turn.
            same_turn = self.last is not None and self.last[1:4] == entry[1:4]
            seat = replace(seat, strikes=seat.strikes + (not same_turn))
        if author is not seat.moved_by:
            seat = replace(seat, moved_by=author)
        if author in (Author.CLOCK, Author.COMPUTER):
            helped |= {entry.seat}
        seats, catch = table.with_seat(entry.seat, seat), self._best_catch(entry)
        table = replace(table, seats=seats, moved_at=entry.at, best_catch=catch)

        if game.winner is not None or game.hand_number != self.game.hand_number:
            hand = game.deal if game.winner is not None or game.last_hand is None else game.last_hand
            feats = tuple(
                with_hand(old, hand, n, game.players, own_bid) if table.seats[n].attended else old
                for n, old in enumerate(feats)
            )
            seats = tuple(
                replace(s, played=Played.A_HAND) if s.attended and s.played and n not in helped else s
                for n, s in enumerate(table.seats)
            )
            table = replace(table, seats=seats, pause_votes=frozenset(), totals=(*table.totals, game.scores))
            helped = frozenset()
        tallies = (feats, self.feats_on_leaving, helped, own_bid)
        return State(table, self.seed, self.preferences, game, *tallies, entry, self.unsaved)

    def _best_catch(self, entry: Entry) -> Catch | None:
        game, best = self.game, self.table.best_catch
        if game.phase is not Phase.PLAY or len(game.deal.trick.plays) < game.players - 1:
            return best
        trick, trumps = game.deal.trick.plus(entry.seat, Card(entry.entry)), game.deal.trumps
        if trick.points(trumps) <= (best.points if best else 0):
            return best
        cards = tuple(card for card in trick.cards if card.points(trumps))
        return Catch(trick.points(trumps), trick.taker(trumps), game.hand_number, cards)

    def _after_event(self, entry: Entry) -> Table:
        event, number, move = Event(entry.entry), entry.seat, self.game.move_number
        table, seat = self.table, self.table.seats[number]
        match event:
            case Event.FINISH:
                if entry.author == Author.PERSON:
                    seat = _moved_in_person(seat, entry.at, self.game)
                return replace(
                    table, seats=table.with_seat(number, seat), finished_early=self.game.hand_number
                )
            case Event.RESIGN | Event.AWAY:
                if seat.presence is Presence.HERE:
                    total = self.game.scores[side_of(number, self.game.players)]
                    seat = replace(seat, left_with=total)
                seat = replace(seat, presence=Presence.AWAY if event is Event.AWAY else Presence.RESIGNED)
                return replace(table, seats=table.with_seat(number, seat), pause_votes=frozenset())
            case Event.BACK:
                seat = replace(seat, presence=Presence.HERE, strikes=0)
                return replace(table, seats=table.with_seat(number, seat))
            case Event.ASK_PAUSE:
                if not table.pause_votes:
                    table = replace(table, pause_calls=table.pause_calls + 1, pause_asked_at=move)
                return replace(table, pause_votes=table.pause_votes | {number})
            case Event.WITHDRAW_PAUSE:
                return replace(table, pause_votes=table.pause_votes - {number})
            case Event.PAUSE:
                return replace(table, paused=True, pauses=table.pauses + 1, pause_votes=frozenset())
            case Event.RESUME:
                table = replace(table, paused=False, pause_calls=table.pause_calls + 1, resumed_at=move)
                return replace(table, resumed_by=number if entry.author == Author.PERSON else None)


def _moved_in_person(seat: Seat, at: float, game: Game) -> Seat:
    played, seen = max(seat.played, Played.A_MOVE), (game.hand_number, game.scores)
    return replace(seat, strikes=0, played=played, active_at=at, moved_by=Author.PERSON, last_seen=seen)
