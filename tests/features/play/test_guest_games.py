"""A game with no thread is a guest in its channel, and is reached and kept as any other is."""

import pytest

from tests.support.club import move_shown, moves, text
from tests.support.tournaments import move, mover, posted, showing


async def match(club, *players):
    for player in players:
        await club.slash(player, "find", clock="slow")
    return club.registry.tables[max(club.registry.tables)]


@pytest.fixture
def no_threads(club):
    club.deny(create_public_threads=True)


async def test_a_guest_and_the_channels_own_game_both_keep_their_messages_through_a_restart(club, no_threads):
    await club.start(clock="slow")
    await match(club, club.cat, club.dan)
    await club.restart()
    for game in (1, 2):
        await move(club, live := club.registry.tables[game])
        assert [move_shown(club.dms(club.members[user])[-1]) for user in live.table.people] == [(game, 1)] * 2
    assert club.table_is_current()


@pytest.mark.parametrize("command", ["hand", "table", "stand", "resign"])
async def test_a_command_reaches_the_callers_guest_game_and_not_the_channels_own(club, no_threads, command):
    guest = await match(club, club.cat, club.dan)
    if command != "table":
        await club.start(clock="slow")
    player = mover(club, guest)
    answer = club.answer(await club.slash(player, command))
    if command == "resign":
        await club.click(player, answer, "Abort")
        assert club.sql("SELECT id FROM games WHERE ending IS NULL") == [(2,)]
    else:
        assert move_shown(answer) == (1, command == "stand")
        assert "Game 1 in" in text(answer)


async def test_someone_with_two_games_in_a_channel_is_asked_which_and_so_is_a_moderator(club, no_threads):
    own = await club.start(clock="slow")
    guest = await match(club, club.ann, club.cat)
    question = club.answer(await club.slash(club.ann, "hand"))
    assert move_shown(club.answer(await club.click(club.ann, question, "Game 2"))) == (2, 0)
    await club.click(club.mod, club.answer(await club.slash(club.mod, "fives-admin end")), "Game 2")
    assert (own.table.ending, guest.table.ending) == (None, "moderator")


async def test_a_moderator_ends_a_channels_only_guest_with_no_question(club, no_threads):
    guest = await match(club, club.cat, club.dan)
    assert "Game 1 is ended" in club.said(await club.slash(club.mod, "fives-admin end"))
    assert guest.table.ending == "moderator"


@pytest.mark.parametrize("threads", [True, False])
async def test_my_hand_on_a_matchs_announcement_shows_the_hand(club, threads):
    club.deny(create_public_threads=not threads)
    player = mover(club, await match(club, club.ann, club.bob))
    (announcement,) = posted(club)
    assert set(moves(club.answer(await club.click(player, announcement, "af:open:1")))) == {"stand", "beg"}
    assert "not playing" in club.said(await club.click(club.cat, announcement, "af:open:1"))
    assert showing(club, "your game has begun") == [announcement]
