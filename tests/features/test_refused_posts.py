"""A post that Discord refuses for good is given up."""

import pytest

from tests.support.club import text
from tests.support.tournaments import announce, post

HOUR = 3600


def tries(club):
    return sum(request.path.startswith(f"/channels/{club.channel.id}/") for request in club.env.http_requests)


async def test_a_refused_post_is_tried_a_few_times_and_then_only_when_permissions_change(club):
    await announce(club, starts="in 100h")
    club.env.inject_error("*", f"/channels/{club.channel.id}/*", status=403, code=50001, times=None)
    await club.click(club.ann, post(club), "Join")
    await club.wait(24 * HOUR)
    in_a_day = tries(club)
    assert in_a_day < 20
    await club.click(club.bob, post(club), "Join")
    await club.wait(12 * HOUR)
    assert tries(club) == in_a_day
    club.backend.faults.clear()
    club.deny()
    await club.settle()
    assert "Ann and Bob" in text(post(club))


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_that_has_removed_the_bot_has_no_posts_kept(club, while_down):
    await club.slash(club.mod, "fives-admin club")
    await announce(club, starts="in 1h", weekly=True)

    def remove():
        club.backend.remove_guild(club.guild.id)

    await club.restart(meanwhile=remove) if while_down else remove()
    await club.wait(2 * HOUR)
    assert club.sql("SELECT kind FROM posts WHERE kept") == []
    assert club.sql("SELECT id FROM tournaments WHERE closed IS NULL") == []
