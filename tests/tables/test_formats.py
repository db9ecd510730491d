"""Each field of a format has its effect, whichever kind of game has it."""

from dataclasses import fields, replace

import pytest

from bot.features.club.rules import _busy
from bot.features.play.screens.outcome import result_screen
from bot.records.endings import Ending
from bot.tables import play
from bot.tables.formats import FORMATS, RATED_TARGET, Board, Format, Kind, format_of
from bot.tables.place import Place, PlaceKind
from bot.tables.refusal import Why
from bot.tables.table import Clock
from bot.ui.names import Names
from bot.ui.words import ENGLISH
from tests.tables.club import refused
from tests.tables.playing import (
    ADA,
    BO,
    CHANNEL,
    GUILD,
    dealt,
    gone_away,
    in_hand,
    moved,
    played,
    resigned,
    result,
    store,
    table_for,
)


@pytest.fixture
def use(monkeypatch):
    """Gives every table in the test this format."""

    def use(*board, **chosen):
        monkeypatch.setitem(FORMATS, Kind.RANKED, Format(*board or [Board.MAIN], **chosen))
        format_of.cache_clear()

    yield use
    format_of.cache_clear()


def lost_by_ada(users=(ADA, BO), target=61):
    return resigned(played(dealt(users, target=target), in_hand(2)), ADA)


def test_every_kind_has_a_format():
    assert set(FORMATS) == set(Kind)


def test_every_field_has_a_test_that_is_named_for_it():
    for field in fields(Format):
        assert any(name.startswith(f"test_{field.name}") for name in globals()), field.name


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


@pytest.mark.parametrize(
    ("timed", "other", "clocked"), [(True, None, True), (False, None, False), (False, BO, True)]
)
async def test_timed_gives_a_clock_even_to_a_person_who_plays_computers_alone(
    club, use, deal, timed, other, clocked
):
    use(timed=timed)
    deal(lambda game: game.turn == 0)
    live = await club.registry.open(table_for([ADA, other]))
    assert (live.table.due_at == club.time + Clock.LIVE.move) == clocked
    assert await club.database.read(_busy, ADA, Clock.LIVE) == clocked


@pytest.mark.parametrize("pauses", [True, False])
async def test_in_tournament_nobody_may_pause(club, use, pauses):
    use(in_tournament=not pauses)
    live = await club.registry.open(table_for([ADA, BO]))
    if pauses:
        for player in (ADA, BO):
            await live.act(player, play.ask_pause)
        assert live.table.paused
    else:
        assert await refused(live.act(ADA, play.ask_pause)) is Why.NO_PAUSES


@pytest.mark.parametrize("first_seat_deals", [True, False])
async def test_in_tournament_the_first_seat_deals(club, use, deal, first_seat_deals):
    use(in_tournament=first_seat_deals)
    deal(lambda game: game.deal.dealer == 1)
    live = await club.registry.open(table_for([ADA, BO]))
    assert live.view().dealer == (0 if first_seat_deals else 1)


@pytest.mark.parametrize("waits", [True, False])
async def test_in_tournament_a_clock_starts_only_when_its_hand_has_arrived(club, use, waits):
    use(in_tournament=waits)
    live, opened_at = await club.registry.open(table_for([ADA, BO])), club.time
    assert (live.table.due_at is None) == waits
    club.time += 30
    await live.delivered(live.turn)
    assert live.table.due_at == (club.time if waits else opened_at) + Clock.LIVE.move


@pytest.mark.parametrize("forfeits", [True, False])
def test_in_tournament_someone_who_never_moves_forfeits(use, forfeits):
    use(in_tournament=forfeits)
    state = moved(dealt())
    absent = state.table.seats[state.game.deal.dealer].user_id
    assert gone_away(state, absent).table.ending is (Ending.CLAIMED if forfeits else None)


@pytest.mark.parametrize("outlives", [True, False])
async def test_in_tournament_a_game_whose_thread_is_gone_becomes_a_guest(club, use, outlives):
    use(in_tournament=outlives)
    thread = Place.own(CHANNEL + 1, GUILD, CHANNEL)
    live = await club.registry.open(replace(table_for([ADA, BO]), place=thread))
    await live.lose_place()
    after = (None, Place(PlaceKind.GUEST, CHANNEL, GUILD)) if outlives else (Ending.CHANNEL_GONE, thread)
    assert (live.table.ending, live.table.place) == after


@pytest.mark.parametrize("in_tournament", [True, False])
def test_in_tournament_offers_no_rematch(use, in_tournament):
    use(in_tournament=in_tournament)
    state = lost_by_ada()
    table = replace(state.table, result=result(state))
    screen = result_screen(table, state.game.view(None), Names(ENGLISH, state.table.seats), False)
    assert ("af:rematch:" in str(screen.blocks)) != in_tournament
