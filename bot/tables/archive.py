"""Games that have ended, whose cards are no longer secret."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from cachetools import LRUCache

from bot.engine import Bid, Card, Game, Move, View
from bot.engine.cards import MOVES
from bot.engine.deal import Phase
from bot.engine.settled import is_settled
from bot.engine.trick import Trick
from bot.records.writing import write
from bot.store.database import Database
from bot.store.games import StoredGame
from bot.store.results import Result
from bot.tables import saving
from bot.tables.refusal import Refusal, Why
from bot.tables.table import Author, Table

KEPT = 16  # games, for those who are stepping through a replay
_lately: "LRUCache[int, Archived]" = LRUCache(KEPT)


@dataclass(frozen=True, slots=True)
class Frame:
    """One step of a replay: a deal, the end of its bidding, or a trick."""

    deal: int
    views: tuple[View, ...]  # of every seat; for a trick, just before it was led
    trick: Trick | None
    scores: tuple[int, ...]  # after the step


class Archived:
    def __init__(self, stored: StoredGame, table: Table) -> None:
        self.table = table
        self._stored = stored
        self._frames: list[Frame] = []

    def is_of(self, stored: StoredGame, result: Result | None) -> bool:
        return (self._stored, self.table.result) == (stored, result)

    def record(self, shown: Sequence[str] = ()) -> bytes:
        """`shown` are the seats' names, where they differ from those stored."""
        table, first = self.table, next(saving.replayed(self._stored, None)).game
        assert table.ending is not None
        assert table.result is not None
        named = zip(table.seats, shown or [seat.name for seat in table.seats], strict=True)
        names = [name if seat.user_id else f"Computer ({table.level})" for seat, name in named]
        players = list(zip(names, table.presences, strict=True))
        moves = [entry.entry for entry in self._stored.log if entry.entry in MOVES]
        return write(table.id, first, moves, players, table.ending, table.result.scores, table.result.winners)

    def decisions(self, seat: int) -> list[tuple[View, Move]]:
        """The moves that this seat's person chose while the hand was open, each with what they could see."""
        return [
            (before.view(seat), move)
            for before, move, author, _ in self._steps()
            if before.turn == seat and author == Author.PERSON and not is_settled(before)
        ]

    def frames(self) -> Sequence[Frame]:
        self._frames = self._frames or self._framed()
        return self._frames

    def _framed(self) -> list[Frame]:
        def frame(game: Game, trick: Trick | None, scores: tuple[int, ...]) -> Frame:
            return Frame(game.deal.number, tuple(map(game.view, range(game.players))), trick, scores)

        last = led = next(saving.replayed(self._stored, None)).game
        frames, trick = [frame(led, None, led.scores)], Trick()
        for before, move, _, after in self._steps():
            last, dealt = after, after.deal.number != before.deal.number
            if before.phase is Phase.PLAY and isinstance(move, Card):
                led = led if trick.plays else before
                trick = trick.plus(before.deal.turn, move)
                if len(trick.plays) == before.players:
                    frames.append(frame(led, trick, after.scores))
                    trick = Trick()
            elif not dealt and after.phase in (Phase.PLAY, Phase.OVER):
                frames.append(frame(after, None, after.scores))
            elif dealt:  # Thrown in, so no position shows its last bid.
                bids = (*before.deal.bids, Bid.RUN)
                frames.append(
                    frame(replace(before, deal=replace(before.deal, bids=bids)), None, after.scores)
                )
            if dealt:
                frames.append(frame(after, None, after.scores))
        if trick.plays:
            frames.append(frame(led, trick, led.scores))
        elif last.phase in (Phase.GIVE_OR_RUN, Phase.DISCARD):  # It ended before play began.
            frames.append(frame(last, None, last.scores))
        return frames

    def _steps(self) -> list[tuple[Game, Move, str, Game]]:
        states = pairwise(saving.replayed(self._stored, None))
        return [
            (before.game, MOVES[entry.entry], entry.author, after.game)
            for (before, after), entry in zip(states, self._stored.log, strict=True)
            if entry.entry in MOVES
        ]


async def ended(database: Database, game_id: int) -> Archived:
    """Refuses a game that is still open exactly as it refuses one that never was."""
    found = await database.read(saving.fetch, game_id)
    if found is None or saving.table_of(*found).revealed_seed is None:
        raise Refusal(Why.NOT_FINISHED)
    game = _lately.get(game_id)
    if game is None or not game.is_of(*found):  # A new name, an erasure or a void changes it.
        game = Archived(found[0], (await asyncio.to_thread(saving.restored, *found)).table)
    _lately[game_id] = game
    return game
