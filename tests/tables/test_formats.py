"""Each field of a format has its effect, whichever kind of game has it."""

from dataclasses import replace

import pytest

from bot.tables.clock import Clock
from bot.tables.formats import FORMATS, RATED_TARGET, Board, Format, Kind, format_of
from bot.tables.refusal import Why
from tests.tables.club import refused
from tests.tables.playing import ADA, BO, dealt, in_hand, played, resigned, store, table_for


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
    assert (live.table.clock, live.table.due_at - club.time) == (clock, seconds)
