"""A start leaves alone each slow game whose messages are up to date, and mends the rest."""

import pytest

from bot.store import people
from bot.store.people import Name
from bot.tables import saving
from bot.tables.resting import DRIFT_SECONDS
from tests.support.club import text
from tests.support.languages import set_server_locale

HOUR = 3600


def shown(club):
    """Changes with any edit, and with any message that is sent again."""
    return [(m.id, m.edited_timestamp) for m in (*club.public(), *club.dms(club.ann), *club.dms(club.bob))]


@pytest.fixture
async def slow(club):
    await club.start(clock="slow")
    await club.move("stand")
    await club.wait(1)


@pytest.fixture
def replays(monkeypatch):
    made = []
    real = saving.restored
    monkeypatch.setattr(saving, "restored", lambda *args: made.append(1) or real(*args))
    return made


@pytest.mark.parametrize("how", ["restart", "crash"])
async def test_an_unchanged_game_costs_no_request_and_no_replay_until_it_is_played(club, slow, replays, how):
    before = shown(club)
    await (club.restart(wake=False, down_for=600) if how == "restart" else club.crash(wake=False))
    await club.wait(HOUR)
    assert (shown(club), replays) == (before, [])
    await club.click(club.cat, club.table(), "Rules")
    assert (shown(club), replays) == (before, [1])
    await club.move()
    assert club.table_is_current()
    await club.finish()


async def test_short_outages_add_up_to_a_new_deadline(club, slow):
    before = text(club.table())
    await club.restart(wake=False, down_for=DRIFT_SECONDS * 0.6)
    await club.wait(5)
    assert text(club.table()) == before
    await club.restart(wake=False, down_for=DRIFT_SECONDS * 0.6)
    await club.wait(5)
    assert f"<t:{int(club.live().table.due_at)}:" in text(club.table()) != before


async def test_a_move_that_was_saved_but_not_shown_is_shown_at_the_start(club, slow):
    club.env.bot.app.transport.open = False
    await club.move()
    assert not club.table_is_current()
    await club.crash(wake=False)
    assert club.table_is_current()


async def test_a_table_that_could_not_be_redrawn_is_tried_again_at_the_start(club, slow):
    club.deny(view_channel=True)
    await club.move()
    await club.restart(meanwhile=club.deny)
    assert club.table_is_current()


async def test_a_name_that_was_saved_but_not_shown_is_shown_at_the_start(club, slow):
    await club.env.bot.app.database.write(people.rename, club.guild.id, club.to_move().id, Name("Zed"))
    await club.crash(wake=False)
    assert "Zed" in text(club.table())


@pytest.mark.usefixtures("open_hands")
async def test_a_resting_game_reminds_and_runs_out_of_time(club, slow):
    player, number = club.to_move(), club.live().move_number
    hand = club.hand(player).id
    await club.restart(wake=False)
    assert not club.registry.tables
    await club.wait(13 * HOUR)
    assert club.dms(player)[-1].id != hand
    await club.crash(wake=False)
    await club.wait(12 * HOUR)
    assert club.live().move_number > number
    assert club.table_is_current()


async def test_erasing_a_player_ends_their_resting_game(club, slow):
    await club.restart(wake=False)
    await club.players.erase(club.ann.id)
    await club.settle()
    assert not club.registry.tables
    assert "Game over" in text(club.table())


async def test_a_resting_game_ends_with_its_channel(club, slow):
    await club.restart(wake=False)
    club.backend.delete_channel(club.channel.id)
    await club.settle()
    assert club.sql("SELECT ending FROM games") == [("channel_gone",)]


async def test_a_resting_game_that_proves_damaged_gives_up_its_channel(club, slow):
    club.log.expected = "could not be loaded"
    await club.restart(wake=False, meanwhile=lambda: club.sql("UPDATE log SET seat = 1 - seat"))
    assert "could not be loaded" in club.said(await club.slash(club.ann, "hand"))
    await club.start()
    assert club.sql("SELECT ending FROM games") == [("damaged",), (None,)]


@pytest.mark.parametrize("by_a_moderator", [True, False])
async def test_a_change_of_the_servers_language_reaches_a_game_at_rest(club, slow, by_a_moderator):
    await club.restart(wake=False)
    assert "to lead" in text(club.table())
    if by_a_moderator:
        settings = club.answer(await club.slash(club.mod, "fives-admin settings"))
        await club.click(club.mod, settings, "af:set-language", ["es"])
    else:
        await set_server_locale(club, "es-ES")
    assert "to lead" not in text(club.table())
