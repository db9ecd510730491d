"""Each field of a format has its effect, whichever kind of game has it."""

from dataclasses import replace

import pytest

from bot.records.checking import verify
from bot.records.endings import Ending
from bot.tables import archive
from bot.tables.clock import Clock
from bot.tables.formats import FORMATS, RATED_TARGET, Board, Format, Kind, format_of
from bot.tables.refusal import Why
from tests.tables.club import refused
from tests.tables.playing import ADA, BO, CHANNEL, dealt, in_hand, played, resigned, store, table_for


@pytest.fixture
def use(monkeypatch):
    """Gives every table in the test this format."""

    def use(*board, **fields):
        monkeypatch.setitem(FORMATS, Kind.RANKED, Format(*board or [Board.MAIN], **fields))
        format_of.cache_clear()

    yield use
    format_of.cache_clear()


def lost_by_ada(users=(ADA, BO), target=61):
    return resigned(played(dealt(users, target=target), in_hand(2)), ADA)


def test_every_kind_has_a_format():
    assert set(FORMATS) == set(Kind)


@pytest.mark.parametrize(
    ("board", "other", "practice", "casual"),
    [
        (Board.MAIN, BO, False, False),
        (Board.MAIN, None, True, False),
        (Board.PRACTICE, BO, True, False),
        (Board.NONE, BO, False, True),
        (Board.NONE, None, False, True),
    ],
)
def test_board(db, use, board, other, practice, casual):
    use(board)
    result = store(db, lost_by_ada((ADA, other))).table.result
    assert (result.practice, result.casual) == (practice, casual)
    assert {row[0] for row in db.execute("SELECT practice FROM totals")} == (set() if casual else {practice})


@pytest.mark.parametrize(
    ("asked", "other", "target", "rated"),
    [
        (True, BO, RATED_TARGET, True),
        (True, BO, RATED_TARGET - 1, False),
        (True, None, RATED_TARGET, False),
        (False, BO, RATED_TARGET, False),
    ],
)
def test_rated(db, use, asked, other, target, rated):
    use(rated=asked)
    assert store(db, lost_by_ada((ADA, other), target)).table.result.rated == rated
    assert db.execute("SELECT count(*) FROM ratings").fetchone()[0] == 2 * rated


@pytest.mark.parametrize(
    ("hints", "other", "given"), [(True, None, True), (True, BO, False), (False, None, False)]
)
async def test_hints(club, use, deal, hints, other, given):
    use(hints=hints)
    deal(lambda game: game.turn == 0)
    live = await club.registry.open(table_for([ADA, other]))
    if given:
        assert (await live.hint(ADA))[0] == live.view(ADA)
    else:
        assert await refused(live.hint(ADA)) is Why.NO_HINTS


@pytest.mark.parametrize(("clock", "seconds"), [(Clock.LIVE, 90), (Clock.SLOW, 24 * 3600)])
async def test_clock(club, clock, seconds):
    live = await club.registry.open(replace(table_for([ADA, BO]), clock=clock))
    assert (live.table.format.clock, live.table.due_at - club.time) == (clock, seconds)


@pytest.mark.parametrize("hands", [1, 2])
async def test_hands_ends_a_game_through_restarts_with_a_result_and_a_true_record(club, use, deal, hands):
    use(hands=hands, rated=True)
    live = await club.registry.open(table_for([ADA, BO], target=121))
    while not live.table.ending:
        assert live.view().hand_number <= hands
        if live.move_number % 6 == 3:
            await club.start()
            live = club.registry.in_channel(CHANNEL)
        await club.move(live)
    table, scores = live.table, live.view().scores
    assert (table.ending, len(table.totals)) == (Ending.LAST_HAND, hands + 1)
    assert (table.result.scores, table.result.winners) == (scores, (scores.index(max(scores)),))
    assert table.result.rated
    await club.start()
    again = (await club.registry.get(table.id)).table
    assert (club.registry.tables, again.ending, again.result) == ({}, table.ending, table.result)
    record = verify((await archive.ended(club.database, table.id)).record(), table.seed_hash)
    assert (record.ending, record.winners) == (table.ending, table.result.winners)


def test_the_target_still_wins_before_the_last_hand(use):
    use(hands=50)
    assert played(dealt(target=11)).table.ending is Ending.PLAYED


@pytest.mark.parametrize("shown", [True, False])
async def test_shows_seed_decides_the_seed_and_the_record_before_and_after_a_restart(club, use, deal, shown):
    use(hands=1, shows_seed=shown)
    live = await club.registry.open(table_for([ADA, BO], target=121))
    while not live.table.ending:
        await club.move(live)
    for _ in range(2):
        assert live.table.result
        assert live.table.revealed_seed == (live._state.seed.hex() if shown else None)
        if shown:
            verify((await archive.ended(club.database, live.table.id)).record(), live.table.seed_hash)
        else:
            assert await refused(archive.ended(club.database, live.table.id)) is Why.NOT_FINISHED
        await club.start()
        live = await club.registry.get(live.table.id)
