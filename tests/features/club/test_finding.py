"""Whom `/fives find` matches, and what someone hears when their offer ends."""

import discord
import pytest

from tests.support.club import text
from tests.support.simulated import raw_command
from tests.support.tournaments import games, showing

OFFER_SECONDS, FRESH_SECONDS = 15 * 60, 120


def waiting(club, channel=None):
    return [text(offer).split("**")[1] for offer in showing(club, "is looking for", channel)]


def other_server(club, *members):
    """A channel in another server, and these people as its members."""
    guild = club.env.create_guild("Elsewhere")
    return guild.create_text_channel("cards"), *(guild.add_member(member.user) for member in members)


async def test_someone_in_a_live_game_is_matched_for_no_other_but_may_be_for_a_slow_one(club):
    await club.start()
    await club.slash(club.cat, "find")
    (offer,) = showing(club, "is looking for")
    for answer in (await club.slash(club.ann, "find"), await club.click(club.ann, offer, "Accept")):
        assert "in a live game already" in club.said(answer)
    assert (len(games(club)), waiting(club)) == (1, ["Cat"])
    for member in (club.dan, club.ann):
        await club.slash(member, "find", clock="slow")
    assert len(games(club)) == 2


async def test_starting_a_live_game_takes_its_players_off_the_live_lists_of_every_server(club):
    there, bob_there = other_server(club, club.bob)
    await club.slash(club.ann, "find")
    await club.slash(bob_there, "find", there)
    await club.start()
    assert waiting(club) == waiting(club, there) == []
    await club.slash(club.cat, "find")
    assert (len(games(club)), waiting(club)) == (1, ["Cat"])


async def test_finding_in_two_servers_at_once_gives_one_live_game(club):
    there, ann_there, cat_there = other_server(club, club.ann, club.cat)
    await club.slash(club.bob, "find")
    await club.slash(cat_there, "find", there)
    for member, channel in ((club.ann, club.channel), (ann_there, there)):
        raw_command(club.env, member, channel.id, "find")
    await club.settle()
    (live,) = games(club)
    (left_over,) = {club.bob, club.cat} - {club.members[user] for user in live.table.people}
    assert waiting(club) + waiting(club, there) == [left_over.name]


@pytest.mark.parametrize("in_the_thread_first", [True, False])
async def test_a_find_in_a_thread_is_matched_with_one_in_its_channel(club, in_the_thread_first):
    places = [club.thread(), club.channel]
    for member, place in zip((club.ann, club.bob), places[:: 1 if in_the_thread_first else -1], strict=True):
        await club.slash(member, "find", place)
    (live,) = games(club)
    assert live.table.place.parent_id == club.channel.id


async def test_nobody_is_matched_into_a_channel_that_they_cannot_see(club):
    hidden = {club.bob: discord.PermissionOverwrite(view_channel=False)}
    staff = club.guild.create_text_channel("staff", overwrites=hidden)
    await club.slash(club.ann, "find", staff)
    await club.slash(club.bob, "find")
    assert (games(club), waiting(club, staff), waiting(club)) == ([], ["Ann"], ["Bob"])


@pytest.mark.parametrize("reached", ["by DM", "by a mention", "never"])
async def test_an_offer_that_runs_out_is_told_once_to_its_owner_as_they_can_be_reached(club, reached):
    if reached == "by a mention":
        club.close_dms(club.ann)
    if reached == "never":
        await club.click(
            club.ann, club.answer(await club.slash(club.ann, "preferences")), "af:notices", ["never"]
        )
    await club.slash(club.ann, "find")
    await club.wait(OFFER_SECONDS + 1)
    await club.crash()
    told = [["has run out" in m.content for m in each] for each in (club.dms(club.ann), club.pings(club.ann))]
    assert told == [[True] * (reached == "by DM"), [True] * (reached == "by a mention")]
    assert not club.sql("SELECT * FROM posts WHERE user_id")


@pytest.mark.parametrize("how", ["erases their data", "starts another game"])
async def test_when_whoever_accepted_an_offer_is_gone_its_owner_is_told_and_waits_on(club, how):
    await club.slash(club.ann, "find")
    await club.wait(FRESH_SECONDS + 1)
    await club.slash(club.bob, "find")
    await (club.erase(club.bob) if how == "erases their data" else club.start(club.bob, club.cat))
    assert ["can no longer play" in letter.content for letter in club.dms(club.ann)] == [True]
    assert (waiting(club), showing(club, "Are you ready?")) == (["Ann"], [])
