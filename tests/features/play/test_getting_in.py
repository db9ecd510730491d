"""The ways into a game: the bot's DM, the lobby's controls, `/fives games` and the welcome."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.engine.rules import HOUSE_RULES
from tests.support.club import controls, has_picture, move_shown, moves, text


@pytest.fixture
async def dm(club, deal):
    """Ann's DM, where she is to stand or beg against a computer."""
    deal(lambda game: game.turn == 0)
    await club.slash_in_dm(club.ann, "new", computers=1, level="easy", target=11)
    return club.ann.user.dm_channel


async def test_a_whole_game_in_the_dm_is_one_message_and_reaches_no_board(club, dm):
    (hand,) = club.dms(club.ann)
    assert has_picture(hand)
    assert "Hint:" in club.said(await club.click(club.ann, hand, "Hint"))
    await club.finish(dm)
    assert [*map(text, club.messages(dm))] == [text(hand)]
    assert "reaches no board" in text(hand)
    assert "Review of game 1" in club.said(await club.click(club.ann, hand, "Review"))
    assert "Ann" not in text(club.answer(await club.slash(club.bob, "leaderboard")))
    assert club.sql("SELECT count(*) FROM totals") == club.sql("SELECT count(*) FROM ratings") == [(0,)]
    await club.click(club.ann, hand, "Rematch")
    assert club.dms(club.ann) == [hand, club.hand(club.ann, dm)]
    assert moves(club.hand(club.ann, dm))


@pytest.mark.parametrize("dms", [True, False])
async def test_a_game_in_the_dm_takes_typed_moves_and_survives_a_restart(club, dm, dms):
    await club.slash_in_dm(club.ann, "preferences", dms=dms)
    await club.slash_in_dm(club.ann, "stand")
    await club.restart()
    await club.move(channel=dm)
    assert [move_shown(hand) for hand in club.dms(club.ann)] == [(1, club.live(dm).move_number)]
    assert club.live(dm).move_number >= 3


async def test_the_dm_holds_one_game_until_it_is_resigned(club, dm):
    refusal = club.said(await club.slash_in_dm(club.ann, "new", computers=1))
    assert "already have a game here" in refusal
    assert len(club.registry.tables) == 1
    await club.move("stand", dm)
    await club.click(club.ann, club.answer(await club.slash_in_dm(club.ann, "resign")), "Resign")
    assert "You resigned" in text(club.dms(club.ann)[0])
    await club.slash_in_dm(club.ann, "new", computers=3)
    assert len(club.live(dm).table.seats) == 4


async def test_only_the_host_sets_the_terms_and_they_survive_a_restart(club):
    def terms():
        table = club.live().table
        return table.rules.target, table.clock, table.kind, table.rules.house_rules

    await club.slash(club.ann, "new")
    await club.click(club.bob, club.table(), "Join")
    for player, after in (
        (club.bob, (61, "live", "ranked", ())),
        (club.ann, (31, "slow", "casual", HOUSE_RULES)),
    ):
        await club.click(player, club.table(), "af:length:1", ["31"])
        for term in ("slow", "casual", "hoyle"):
            await club.click(player, club.table(), f"af:term:1:{term}:1")
        assert terms() == after
    await club.restart()
    await club.click(club.bob, club.table(), "Start")
    await club.restart()
    assert terms() == after
    assert club.live().view().rules == club.live().table.rules


@pytest.mark.parametrize("how", ["button", "command", "computers"])
async def test_whoever_starts_a_game_sees_their_hand_there(club, how):
    await club.slash(club.ann, "new", computers=int(how == "computers"))
    if how != "computers":
        await club.click(club.bob, club.table(), "Join")
        await (
            club.slash(club.ann, "start") if how == "command" else club.click(club.ann, club.table(), "Start")
        )
    (hand,) = club.privately(club.ann)
    assert move_shown(hand) == (1, club.live().move_number)
    assert has_picture(hand)
    assert not club.privately(club.bob)


async def test_games_lists_those_waiting_for_you_first_each_with_a_way_in(club, deal):
    for name, turn in (("theirs", 1), ("mine", 0)):
        deal(lambda game, turn=turn: game.turn == turn)
        await club.start(channel=club.guild.create_text_channel(name))
    await club.start(club.bob, club.cat)
    listed = club.answer(await club.slash_in_dm(club.ann, "games"))
    assert list(controls(listed)) == ["af:open:2", "af:open:1"]
    assert ["Your turn" in line for line in text(listed).splitlines()[1:]] == [True, False]
    assert move_shown(club.answer(await club.click(club.ann, listed, "Game 2"))) == (2, 0)
    assert sorted(map(move_shown, club.dms(club.ann))) == [(1, 0), (2, 0)]


@pytest.mark.parametrize(
    ("closed", "welcomed"), [((), [0, 0, 1]), ((0, 2), [0, 1, 0]), ((0, 1, 2), [0, 0, 0])]
)
async def test_the_welcome_goes_to_the_system_channel_or_the_first_that_allows_it(club, closed, welcomed):
    guild = club.env.create_guild("New")
    await club.settle()
    channels = [guild.create_text_channel(name) for name in ("rules", "chat", "system")]
    club.backend.edit_guild(guild.id, {"system_channel_id": channels[2].id})
    mute = Overwrite(
        club.env.bot.user.id, type=1, allow=0, deny=discord.Permissions(send_messages=True).value
    )
    for number in closed:
        club.backend.set_overwrite(channels[number].id, mute)
    await club.join(guild)
    await club.restart()
    assert [len(club.public(channel)) for channel in channels] == welcomed


async def test_each_button_of_the_welcome_leads_somewhere_and_leaves_it_standing(club):
    await club.join(club.guild)
    (welcome,) = club.public()
    before = text(welcome)
    await club.click(club.ann, welcome, "Play a friend")
    assert not club.live().table.started
    hand = club.answer(await club.click(club.bob, welcome, "Play the computer"))
    assert moves(hand)
    assert club.registry.tables[2].table.place.channel_id != club.channel.id
    assert club.said(await club.click(club.cat, welcome, "Teach me"))
    assert text(welcome) == before
