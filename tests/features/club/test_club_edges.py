"""The club beside the rest of the bot: restores, private channels, limits, erasure and damage."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.hosting.backups import restore
from bot.store.files import back_up
from bot.ui.incoming import limits
from tests.support import simulated
from tests.support.club import text
from tests.support.tournaments import announce, begin, games, points, posted, showing, start_now


async def test_a_restore_calls_off_whatever_may_have_been_played_since(club, tmp_path):
    await begin(club)
    await announce(club, club.ann, name="Tonight", starts="in 5m", computers=2)
    await announce(club, club.ann, name="Later", starts="in 48h")
    await club.slash(club.mod, "find", clock="slow")
    back_up(club.settings.database, tmp_path / "backup.db")
    await club.env.bot.close()
    await club.env.advance_time(600)
    await restore(tmp_path / "backup.db", club.settings.database, club.env.now().timestamp())
    await club.restart()
    await club.wait(61)
    assert not games(club)
    assert ["backup" in text(each) for each in showing(club, "Swiss")] == [True, True, False]
    assert not showing(club, "is looking for")


async def test_a_tournament_is_only_for_those_who_can_see_its_channel(club):
    hidden = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    staff = club.guild.create_text_channel("staff", overwrites=hidden)
    await club.slash(club.mod, "fives-admin tournament", staff, name="Cup")
    assert "Cup" in club.said(await club.slash(club.ann, "tournament"))
    answer = club.answer(await club.slash(club.cat, "tournament"))
    assert "no tournament" in text(answer)
    for name in ("enter", "standings"):
        assert "not part of" in club.said(await club.click(club.cat, answer, f"af:{name}:1"))
    assert not club.sql("SELECT * FROM entrants")


async def test_someone_who_erases_their_data_before_playing_is_not_in_the_standings(club):
    await announce(club, club.ann, club.bob, club.cat, club.dan)
    await club.click(club.dan, club.answer(await club.slash(club.dan, "privacy")), "af:erase-confirmed")
    await start_now(club)
    assert set(points(club)) == {"Ann", "Bob", "Cat"}


async def test_saying_yes_to_a_match_respects_the_limit_on_tables(club, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_TABLES", 1)
    await club.slash(club.ann, "find")
    await club.slash(club.ann, "new", thread=True)
    await club.wait(121)
    await club.slash(club.bob, "find")
    assert "1 tables" in club.said(await club.click(club.ann, posted(club)[-1], "I'm ready"))
    assert len(games(club)) == 1


@pytest.mark.parametrize("by_button", [False, True])
async def test_a_new_waiter_at_the_limit_on_tables_is_asked_first(club, monkeypatch, by_button):
    monkeypatch.setattr(limits, "OPEN_TABLES", 1)
    await club.slash(club.ann, "find")
    await club.slash(club.ann, "new", thread=True)
    (line,) = showing(club, "is looking for")
    answer = await (club.click(club.bob, line, "Accept") if by_button else club.slash(club.bob, "find"))
    assert "asking them first" in club.said(answer)
    assert len(games(club)) == 1


async def test_the_panel_names_nothing_from_another_private_channel(club, monkeypatch):
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden |= dict.fromkeys((club.mod, club.ann, club.bob), discord.PermissionOverwrite(view_channel=True))
    staff, home = (club.guild.create_text_channel(name, overwrites=hidden) for name in ("staff", "home"))
    for channel in (staff, home):
        allowed = discord.Permissions(view_channel=True).value
        club.backend.set_overwrite(channel.id, Overwrite(club.env.bot.user.id, type=1, allow=allowed, deny=0))
    await club.slash(club.mod, "fives-admin club", home)
    await club.slash(club.mod, "fives-admin tournament", staff, name="Secret", starts="in 5m")
    await club.slash(club.mod, "fives-admin tournament", name="Open", starts="in 48h")
    await club.slash(club.ann, "find", staff)
    await club.slash(club.bob, "find", home, clock="slow")
    bot = club.env.bot
    with monkeypatch.context() as before_the_servers_arrive:
        before_the_servers_arrive.setattr(bot, "get_channel", lambda _: None)
        await club.slash(club.mod, "fives-admin tournament", staff, name="Secret", starts="in 9m")
        assert "Open" not in text(*showing(club, "All Fives club", home))
    simulated.as_the_bot(club.env, lambda: bot.dispatch("ready"))
    await club.settle()
    (panel,) = showing(club, "All Fives club", home)
    assert [name for name in ("Secret", "Open", "Ann", "Bob") if name in text(panel)] == ["Open", "Bob"]


@pytest.mark.parametrize(("down_for", "listed"), [(130, 1), (3600, 0)])
async def test_a_wait_counts_from_accepting_a_match_that_fell_through(club, down_for, listed):
    await club.slash(club.ann, "find")
    await club.wait(121)
    await club.slash(club.bob, "find")
    await club.restart(down_for=down_for)
    assert len(showing(club, "**Bob** is looking for")) == listed
    await club.slash(club.cat, "find")
    assert not games(club)


async def test_a_damaged_game_with_no_thread_leaves_the_channels_own_table_alone(club):
    club.deny(create_public_threads=True)
    for member in (club.cat, club.dan):
        await club.slash(member, "find", clock="slow")
    (shared,) = games(club)
    mover = club.members[shared.table.seats[shared.turn].user_id]
    await club.click(mover, club.dms(mover)[-1], "Stand")
    own = await club.start()
    club.log.expected = "could not be loaded"
    await club.restart(meanwhile=lambda: club.sql("UPDATE log SET seat = 1 - seat WHERE game_id = 1"))
    assert not await club.registry.of_player(club.cat.id)
    assert "Game 1 could not be loaded" in "".join(club.log.lines)
    assert club.live().table.id == own.table.id
