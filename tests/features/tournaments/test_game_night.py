"""People turn up to a tournament, in the server's own time, and its organiser stays in charge."""

from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.features.tournaments.actions.planning import reading_of
from bot.features.tournaments.times import read_time
from bot.ui.words import codes, every_language
from tests.support.club import button, controls, menu, text
from tests.support.tournaments import (
    announce,
    begin,
    confirmed,
    edit,
    games,
    letters,
    people,
    points,
    post,
    quick_round,
    resign,
    showing,
)

HOUR, WEEK = 3600, 7 * 24 * 3600


async def test_entrants_and_the_role_are_reminded_within_their_preferences(club):
    role = club.guild.create_role("Players", mentionable=True)
    await club.slash(club.mod, "fives-admin club", role=role)
    await club.players.prefer(club.bob.id, notices="never")
    await club.players.prefer(club.cat.id, dms=False)
    await announce(club, club.ann, club.bob, club.cat, starts="in 2 hours")

    def told():
        calls = sum(f"<@&{role.id}>" in message.content for message in club.public())
        return len(letters(club, club.ann)), len(letters(club, club.bob)), len(club.pings(club.cat)), calls

    assert told() == (0, 0, 0, 1)
    await club.wait(HOUR + 1)
    await club.crash()
    assert told() == (1, 0, 1, 1)
    await club.wait(55 * 60)
    assert told() == (2, 0, 2, 2)


async def test_edit_keeps_the_entrants_tells_them_of_a_new_time_and_loses_nothing_on_a_refusal(club):
    await announce(club, club.ann, starts="in 2 hours")
    refused = await edit(club, name="A" * 33, starts="tomorrow 20:00", rounds="4", target="21")
    assert ("33 characters" in refused, "A" * 33 in refused, "tomorrow 20" in refused) == (True, True, True)
    assert "from 11 to 121" in await edit(club, name="Cup", starts="tomorrow 20:00", rounds="", target="5")
    assert not letters(club, club.ann)
    await edit(club, name="Gold Cup", starts="tomorrow 20:00", rounds="4", target="21")
    at = datetime(2026, 1, 2, 20, tzinfo=ZoneInfo("UTC")).timestamp()
    assert all(
        part in text(post(club)) for part in ("Gold Cup", f"<t:{at:.0f}:F>", "4 rounds", "**21**", "Ann")
    )
    assert [f"<t:{at:.0f}:F>" in letter for letter in letters(club, club.ann)] == [True]
    assert "33 characters" in club.said(await announce(club, name="B" * 33))


async def test_start_now_and_cancel_ask_first_only_if_others_have_entered(club):
    await announce(club, club.mod)
    assert "is cancelled" in club.said(await club.click(club.mod, post(club), "Cancel"))
    await announce(club, club.ann, club.bob, club.cat)
    for label in ("Start now", "Cancel"):
        assert "3 other people have entered" in club.said(await club.click(club.mod, post(club), label))
    assert not games(club)
    await confirmed(club, "Cancel")
    assert "A moderator cancelled" in letters(club, club.ann)[-1]
    assert not letters(club, club.mod)


async def test_between_rounds_each_is_told_where_they_stand_and_the_champion_at_the_end(club):
    (live,) = await begin(club, club.ann, club.bob, club.cat, rounds=2)
    (resting,) = {club.ann, club.bob, club.cat} - {*people(club, live)}
    assert "You have a bye" in letters(club, resting)[-1]
    await quick_round(club)
    for member in people(club, live):
        assert all(
            part in letters(club, member)[-1]
            for part in ("round 1 of 2", "You: `", "The next round begins <t:")
        )
        assert not any("rematch" in key for message in club.dms(member) for key in controls(message))
    await club.wait(61)
    await quick_round(club)
    ((champion,),) = club.sql("SELECT user_id FROM entrants WHERE place = 1")
    assert "You are the champion" in letters(club, club.members[champion])[-1]
    assert "Game 2" in club.said(await club.slash(club.dan, "history"))


async def test_a_player_stays_in_a_weekly_series_until_they_leave(club):
    await announce(club, weekly=True)
    for member in (club.ann, club.bob):
        joined = club.answer(await club.click(member, post(club), "Join"))
        await club.click(member, joined, "Enter me every week")
    await club.click(club.bob, post(club), "Leave")
    await club.click(club.bob, post(club), "Join")
    await club.wait(HOUR)
    assert "too few took part" in letters(club, club.mod)[-1]
    assert "**1 entrant:** Ann" in text(post(club))


async def test_the_command_lists_every_open_tournament(club):
    for name in ("Cup", "Plate", "Bowl"):
        await announce(club, name=name)
    listed = club.answer(await club.slash(club.ann, "tournament"))
    assert all(name in text(listed) for name in ("Cup", "Plate", "Bowl"))
    await club.click(club.ann, listed, "Bowl")
    assert button(listed, "Join") == "af:enter:3"


async def test_manage_shows_what_a_ruling_will_do_and_asks_again_if_that_has_changed(club):
    live, _ = await begin(club)
    first, second = people(club, live)
    manage = club.answer(await club.click(club.mod, post(club), "Manage"))
    await club.click(club.mod, manage, menu(manage, "choose-game"), ["1"])
    assert f"- **{second.name}:** 1. {second.name}" in text(manage)
    await resign(club, live, second)
    await club.click(club.mod, manage, second.name)
    assert ("have changed since I asked" in text(manage), points(club)[first.name]) == (True, "1")
    await club.click(club.mod, manage, second.name)
    assert (points(club)[first.name], points(club)[second.name]) == ("0", "1")


async def test_an_excluded_member_is_off_every_board_and_podium_until_that_is_undone(club):
    await club.slash(club.mod, "fives-admin club")
    (live,) = await begin(club, club.ann, club.bob, club.cat, rounds=1)
    while not live.table.ending:
        await club.move(channel=club.channel.threads[0])
    cheat = people(club, live)[live.table.result.winners[0]]

    async def shown():
        board = club.said(await club.slash(club.dan, "leaderboard"))
        stats = club.said(await club.slash(cheat, "stats"))
        podium, panel = showing(club, "🏆")[0], showing(club, "All Fives club")[0]
        return [cheat.name in each for each in (board, text(podium), text(panel))] + ["title" in stats]

    assert all(await shown())
    answer = club.answer(await club.slash(club.mod, "fives-admin exclude", player=cheat))
    assert not any(await shown())
    assert "A moderator keeps you off" in club.said(await club.slash(cheat, "leaderboard"))
    await announce(club)
    assert "keeps you out" in club.said(await club.click(cheat, post(club), "Join"))
    await club.click(club.mod, answer, "Undo")
    assert all(await shown())


async def test_a_seasons_podium_ranks_what_the_server_chose_at_its_close(club):
    settings = club.answer(await club.slash(club.mod, "fives-admin club"))
    await begin(club, club.ann, club.bob, club.cat, rounds=1)
    await quick_round(club)
    ((champion,),) = club.sql("SELECT name FROM entrants WHERE place = 1")
    for user, games_played, mu, total in ((club.dan, 4, 40, 146), (club.mod, 5, 30, 103)):
        await club.slash(user, "new", club.guild.create_text_channel(user.name.lower()))
        club.sql(
            "INSERT INTO totals VALUES (?, 1, 0, ?, ?, ?, 1)", club.guild.id, user.id, total, games_played
        )
        club.sql("INSERT INTO ratings VALUES (?, ?, ?, 1, 20)", club.guild.id, user.id, mu)
    for by, leader in (
        ("points", "Dan · 146"),
        ("rating", "Mod · 1700"),
        ("tournaments", f"{champion} · 10"),
    ):
        await club.click(club.mod, settings, "af:podium-by", [by])
        assert f"`1.` {leader}" in text(showing(club, "All Fives club")[0])
    await club.click(club.mod, settings, "af:season:1")
    await club.click(club.mod, settings, "af:podium-by", ["points"])
    assert f"Season 1: **{champion}**" in club.said(await club.click(club.ann, settings, "af:champions"))


@pytest.mark.parametrize("grants", [False, True])
async def test_members_take_and_drop_the_role_from_the_panel_unless_it_grants_something(club, grants):
    powers = discord.Permissions(kick_members=grants)
    role = club.guild.create_role("Players", mentionable=True, permissions=powers, position=1)
    await club.slash(club.mod, "fives-admin club", role=role)
    (panel,) = club.public()
    assert ("af:club-role" in controls(panel)) != grants
    for held in (not grants, False):
        await club.click(club.ann, panel, "af:club-role")
        assert (role.id in club.backend.guilds[club.guild.id].members[club.ann.id].role_ids) == held


async def test_a_server_has_its_own_zone_for_typed_times_and_weekly_repeats(club):
    zone = ZoneInfo("America/Los_Angeles")
    await announce(club, starts="2026-03-06 20:00", weekly=True)
    assert "can't tell which" in club.said(
        await club.slash(club.mod, "fives-admin settings", timezone="Narnia")
    )
    offered = await club.mod.autocomplete(club.channel, "fives-admin settings", "timezone", "los ang")
    assert zone.key in club.said(
        await club.slash(club.mod, "fives-admin settings", timezone=offered[0]["value"])
    )
    (reading,) = await club.mod.autocomplete(club.channel, "fives-admin tournament", "starts", "fri 20h")
    assert reading["name"] == "Friday 2 January 2026 20:00 America/Los_Angeles"
    (reading,) = await club.mod.autocomplete(
        club.channel, "fives-admin tournament", "starts", "03.04.2026 20:00"
    )
    assert "day or month first" in reading["name"]
    await club.restart(
        down_for=datetime(2026, 3, 6, 12, 5, tzinfo=zone).timestamp() - club.env.now().timestamp()
    )
    assert f"<t:{datetime(2026, 3, 13, 12, tzinfo=zone).timestamp():.0f}:F>" in text(post(club))


@pytest.mark.parametrize("say", every_language(), ids=codes())
def test_the_reading_that_autocomplete_shows_can_itself_be_typed(say):
    now = datetime(2026, 12, 31, 9, tzinfo=ZoneInfo("America/Sao_Paulo"))
    for month in range(1, 13):
        at = datetime(2027, month, 3, month + 6, 30, tzinfo=now.tzinfo)
        assert read_time(reading_of(at, say), now) == at
