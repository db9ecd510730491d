"""Nothing that a seat cannot see may change what the computer is told, says or does for it.

Each position is played at a live table, and again with its hidden cards dealt afresh.
"""

import asyncio
import itertools
from dataclasses import replace
from random import Random

import pytest

from bot.ai import LEVELS, choose
from bot.engine import Game
from bot.records.endings import Ending
from bot.store.database import Database
from bot.tables import archive, play, thinker
from bot.tables.registry import Registry
from bot.tables.worker import Worker
from tests.ai.positions import choices
from tests.support.games import redealt, stacked
from tests.tables.playing import ADA, PEOPLE, table_for

pytestmark = pytest.mark.parametrize("players", [2, 3, 4])


class Tables:
    """A real registry, and all that it hands to the computer."""

    def __init__(self, database, monkeypatch):
        self.time, self.told = 1000.0, []
        self.registry = Registry(database, lambda: self.time, computer_pause=0, steady=lambda: self.time)
        self._monkeypatch, self._channels = monkeypatch, itertools.count(1)

        def seeded(view, level, rng):
            self.told.append((view, level))
            return choose(view, level, Random(1))

        async def in_this_process(worker, job, *args):
            self.told.append([arg for arg in args if not isinstance(arg, Random)])
            return job(*args)

        monkeypatch.setattr(thinker, "choose", seeded)
        monkeypatch.setattr(play, "choose", seeded)
        monkeypatch.setattr(Worker, "run", in_this_process)

    async def open(self, game, mover, others, level="normal"):
        self.told = []
        self._monkeypatch.setattr(Game, "new", lambda *args, **kwargs: game)
        users = [mover if seat == game.turn else others[seat] for seat in range(game.players)]
        table = table_for(users, next(self._channels))
        return await self.registry.open(replace(table, host_id=ADA, rules=game.rules, level=level))

    async def next_move(self, live, seconds=0):
        """The move that the table makes by itself, as it is stored."""
        number, moved = live.move_number, asyncio.Event()

        def changed(live):
            if live.move_number > number:
                self.registry.timekeeper.suspend()
                moved.set()

        self.registry.on_change.append(changed)
        await self.registry.timekeeper.resume()
        self.time += seconds
        live.schedule()
        await asyncio.wait_for(moved.wait(), 30)
        self.registry.on_change.clear()
        if not live.table.ending:
            await live.end(Ending.MODERATOR)
        query = "SELECT entry FROM log WHERE game_id = ? AND number = 0"
        return await self.registry.database.read(lambda db: db.execute(query, (live.table.id,)).fetchone()[0])


@pytest.fixture
async def tables(tmp_path, monkeypatch, quick_disk, few_guesses):
    database = Database(tmp_path / "allfives.db")
    await database.open()
    tables = Tables(database, monkeypatch)
    yield tables
    await tables.registry.close()
    await database.close()


def of_both_games(seed, players, count):
    return choices(seed, players, count) + choices(seed, players, count, lively=True)


async def same_in_twins(tables, games, outcome):
    for game in games:
        twin = redealt(game, game.turn, Random(game.move_number))
        assert twin.deal != game.deal
        first, second = [(await outcome(each), tables.told) for each in (game, twin)]
        assert first == second
        assert tables.told


@pytest.mark.parametrize("level", LEVELS)
async def test_redealing_the_hidden_cards_never_changes_a_computers_move(tables, level, players):
    async def move(game):
        return await tables.next_move(await tables.open(game, None, PEOPLE, level))

    await same_in_twins(tables, of_both_games("move", players, 5), move)


async def test_redealing_the_hidden_cards_never_changes_the_clocks_move(tables, players):
    async def move(game):
        live = await tables.open(game, PEOPLE[game.turn], PEOPLE)
        return await tables.next_move(live, live.table.clock.move)

    await same_in_twins(tables, of_both_games("clock", players, 4), move)


async def test_redealing_the_hidden_cards_never_changes_a_hint(tables, players):
    async def hint(game):
        live = await tables.open(game, ADA, [None] * players)
        tables.registry.thinker._answers.clear()  # or the twin would be handed the first game's hint
        return await live.hint(ADA)

    await same_in_twins(tables, of_both_games("hint", players, 2), hint)


@pytest.mark.parametrize("lively", [False, True])
async def test_redealing_the_hidden_cards_never_changes_a_review(tables, players, lively, monkeypatch):
    monkeypatch.setattr(archive, "is_settled", lambda game: False)  # The player saw whether it was.

    async def review(game):
        live = await tables.open(game, ADA, PEOPLE)
        for move in ("stand", "TH"):
            await live.move(ADA, [move], live.move_number)
        await live.end(Ending.MODERATOR)
        ended = await archive.ended(tables.registry.database, live.table.id)
        found = await tables.registry.thinker.review(ended.decisions(0))
        assert found.mistakes
        return found

    others = ["2C 3C 4C 6C 7C 8C", "2D 3D 4D 6D 7D 8D", "9C TC JC 9D TD JD"]
    game = stacked(["TH 2H 2S 3S 4S 6S", *others[: players - 1]], "9H", lively=lively)
    await same_in_twins(tables, [game], review)
