"""A hand reaches its owner alone. A group DM has no server, as a DM has none, but others read it."""

import pytest

from bot.sentences import Sentence
from bot.ui.incoming.context import NEEDS_SERVER, UNKNOWN_BUTTON
from bot.ui.screen import Everyone, OnePerson, Secret, note
from bot.ui.words import ENGLISH
from tests.support.club import cards_in, controls, text
from tests.support.scenes import without_pictures
from tests.support.simulated import raw_click, raw_command

HAND = note("A♠ 5♠")
SECRET = Secret(OnePerson(1), HAND)


def test_a_secret_opens_for_its_owner_and_is_not_in_its_repr():
    assert SECRET.open_for(OnePerson(1)) is HAND
    assert "♠" not in repr(SECRET)


@pytest.mark.parametrize("audience", [OnePerson(2), Everyone()])
def test_a_secret_opens_for_nobody_else(audience):
    with pytest.raises(ValueError, match="owner alone"):
        SECRET.open_for(audience)


@pytest.fixture(params=[3, 1], ids=["group DM", "DM between two people"])
async def player(request, club, monkeypatch):
    """The person to move. SimCord has no group DM, so their DM is passed off as one from now on."""
    await (await without_pictures(club)).start(club.ann, computers=1)
    emit = club.backend.emit

    def from_a_group(event, payload, *args, **options):
        if event == "INTERACTION_CREATE":
            people = [payload["user"], {**payload["user"], "id": str(club.bob.id)}]
            group = {"type": request.param, "name": "Friends", "owner_id": people[0]["id"], "icon": None}
            channel = {"id": payload["channel_id"], "recipients": people, **group}
            payload = {**payload, "context": 2, "channel": channel}
        return emit(event, payload, *args, **options)

    monkeypatch.setattr(club.backend, "emit", from_a_group)
    return club.ann


async def refusal(club, player, interact):
    """The private answer to something that changed neither the game nor a message that others read."""

    def standing():
        return club.live().table, club.live().move_number, [(m.id, text(m)) for m in club.dms(player)]

    before, result = standing(), interact()
    await club.settle()
    assert standing() == before
    assert not cards_in(club.answer(result))
    return club.said(result)


async def test_a_command_about_a_game_is_refused_in_a_group(club, player):
    async def said(name, **options):
        here = player.user.dm_channel.id
        return await refusal(club, player, lambda: raw_command(club.env, player, here, name, **options))

    for name in ("hand", "table", "hint", "resign", "stand", "beg", "give", "run"):
        assert await said(name) == ENGLISH(NEEDS_SERVER), name
    assert await said("play", card="5h") == ENGLISH(NEEDS_SERVER)
    assert await said("new", computers=1) == ENGLISH(NEEDS_SERVER)
    assert await said("join") == ENGLISH(
        Sentence("That command needs a server. Use it in the channel where the lobby is.")
    )


async def test_a_click_about_a_game_is_refused_in_a_group(club, player):
    hand, game = club.hand(player), club.live().table.id
    for key in (*controls(hand), f"af:open:{game}", f"af:refresh:{game}"):
        said = await refusal(club, player, lambda key=key: raw_click(club.env, player, hand, key))
        assert said == ENGLISH(UNKNOWN_BUTTON), key
