"""The panel hands out a role only if it is known to grant nothing, or the bot made it."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support.club import controls

MAKE = "af:set-club:role:1"


@pytest.fixture
def hidden_channel(club):
    """To the bot, it has one overwrite, which denies everyone."""
    hidden, view = club.guild.create_text_channel("___hidden___"), discord.Permissions(view_channel=True)
    club.backend.set_overwrite(hidden.id, Overwrite(club.guild.id, type=0, allow=0, deny=view.value))


def roles_of(club, member):
    return club.backend.guilds[club.guild.id].members[member.id].role_ids


@pytest.mark.usefixtures("hidden_channel")
async def test_beside_a_hidden_channel_only_a_role_that_the_bot_made_is_handed_out(club):
    theirs = club.guild.create_role("Players", mentionable=True, position=1)
    settings = club.answer(await club.slash(club.mod, "fives-admin club", role=theirs))
    (panel,) = club.public()
    assert "af:club-role" not in controls(panel)
    assert "can't give" in club.said(await club.click(club.ann, panel, "af:club-role"))
    assert not roles_of(club, club.ann)

    assert MAKE in controls(settings)
    for _ in range(2):  # A second tap makes no second role.
        await club.click(club.mod, settings, MAKE)
    assert MAKE not in controls(settings)
    (made,) = (role for role in club.env.bot.get_guild(club.guild.id).roles if role.name == "All Fives")
    assert (made.permissions.value, made.mentionable) == (0, True)
    await club.restart()
    assert "af:club-role" in controls(panel)
    await club.click(club.ann, panel, "af:club-role")
    assert [*roles_of(club, club.ann)] == [made.id]


async def test_only_a_moderator_has_a_role_made_and_is_told_if_the_bot_may_not(club):
    settings = club.answer(await club.slash(club.mod, "fives-admin club"))
    assert "Manage Server" in club.said(await club.click(club.ann, club.public()[0], MAKE))
    assert not [sent for sent in club.env.http_requests if sent.path.endswith("/roles")]
    club.env.inject_error("POST", "/guilds/*/roles", status=403, code=50013)
    assert "Manage Roles" in club.said(await club.click(club.mod, settings, MAKE))
    assert club.sql("SELECT role_id FROM clubs") == [(None,)]
