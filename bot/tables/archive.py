"""Games that have ended, whose cards are no longer secret."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from cachetools import LRUCache

from bot.engine import Bid, Card, Game, Move, View
from bot.engine.cards import MOVES
from bot.engine.deal import Phase
from bot.engine.scoring import HandSummary
from bot.engine.settled import is_settled
from bot.engine.trick import Trick
from bot.records.format import write
from bot.store.database import Database
from bot.store.games import Entry, StoredGame
from bot.tables import saving
from bot.tables.refusal import Refusal, Why
from bot.tables.state import Event, State
from bot.tables.table import Author, Seat, Table

KEPT = 16  # archived games cached, for people who are stepping through a replay
_recent: "LRUCache[int, Archived]" = LRUCache(KEPT)


@dataclass(frozen=True, slots=True)
class Frame:
    """One step of a replay: a deal, the end of its bidding, a trick, or the finishing of a settled hand."""

    deal: int
    views: tuple[View, ...]  # of every seat; for a trick, just before it was led
    trick: Trick | None
    scores: tuple[int, ...]  # after the step
    seats: tuple[Seat, ...]
    finished: HandSummary | None = None  # the hand, if this step finished it early


class Archived:
    def __init__(self, stored: StoredGame, table: Table) -> None:
        self.stored, self.table = stored, table
        self.frames = cache(self._frames)

    def record(self, shown: Sequence[str] = ()) -> bytes:
        """The game's record file. `shown` replaces the seats' stored names."""
        table, first = self.table, next(saving.replayed(self.stored, None)).game
        assert table.ending is not None
        assert table.result is not None
        named = zip(table.seats, shown or [seat.name for seat in table.seats], strict=True)
        names = [name if seat.user_id else f"Computer ({table.level})" for seat, name in named]
        players = list(zip(names, table.presences, strict=True))
        moves = [entry.entry for entry in self.stored.log if entry.entry in MOVES]
        return write(table.id, first, moves, players, table.ending, table.result.scores, table.result.winners)

    def decisions(self, seat: int) -> list[tuple[View, Move]]:
        """The moves that a seat's person chose before the hand was settled, each with their view."""
        return [
            (before.view(seat), MOVES[entry.entry])
            for before, entry, _ in self._steps()
            if entry.entry in MOVES
            and entry.seat == seat
            and entry.author == Author.PERSON
            and not is_settled(before)
        ]

    def _frames(self) -> Sequence[Frame]:
        def frame(game: Game, trick: Trick | None, scores: tuple[int, ...]) -> Frame:
            return Frame(game.deal.number, tuple(map(game.view, range(game.players))), trick, scores, seats)

        last = led = next(saving.replayed(self.stored, None)).game
        seats, finished_at = self.table.seats, None
        frames, trick = [frame(led, None, led.scores)], Trick()
        for before, entry, state in self._steps():
            if entry.entry == Event.FINISH:
                finished_at, trick = before, Trick()
            if (move := MOVES.get(entry.entry)) is None:
                continue
            last = after = state.game
            seats, dealt = state.table.seats, after.deal.number != before.deal.number
            if finished_at:  # Nobody chose the cards that follow, so they are not shown as tricks.
                if dealt or after.winner is not None:
                    hand = after.last_hand if dealt else after.view().this_hand
                    frames.append(replace(frame(finished_at, None, after.scores), finished=hand))
                    finished_at = None
            elif before.phase is Phase.PLAY and isinstance(move, Card):
                led = led if trick.plays else before
                trick = trick.plus(before.deal.turn, move)
                if len(trick.plays) == before.players:
                    frames.append(frame(led, trick, after.scores))
                    trick = Trick()
            elif not dealt and after.phase in (Phase.PLAY, Phase.OVER):
                frames.append(frame(after, None, after.scores))
            elif dealt:  # The cards ran out and were dealt again, so no position shows the last bid.
                run_out = replace(before.deal, bids=(*before.deal.bids, Bid.RUN))
                frames.append(frame(replace(before, deal=run_out), None, after.scores))
            if dealt:
                frames.append(frame(after, None, after.scores))
        if trick.plays:
            frames.append(frame(led, trick, led.scores))
        elif last.phase in (Phase.GIVE_OR_RUN, Phase.DISCARD):  # The game ended before the hand's first card.
            frames.append(frame(last, None, last.scores))
        return frames

    def _steps(self) -> Iterator[tuple[Game, Entry, State]]:
        """Each entry of the log, with the game before it and the state after it."""
        states = pairwise(saving.replayed(self.stored, None))
        for (before, after), entry in zip(states, self.stored.log, strict=True):
            yield before.game, entry, after


async def ended(database: Database, game_id: int) -> Archived:
    """Load an ended game. An open game gets the same refusal as one that does not exist."""
    found = await database.read(saving.fetch, game_id)
    if found is None or saving.table_of(*found).revealed_seed is None:
        raise Refusal(Why.NOT_FINISHED)
    game = _recent.get(game_id)
    if game is None or (game.stored, game.table.result) != found:  # after a new name, an erasure or a void
        game = Archived(found[0], (await asyncio.to_thread(saving.restored, *found)).table)
    _recent[game_id] = game
    return game
