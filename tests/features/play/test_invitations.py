"""An invitation is a mention, so someone who declines or ignores them is left in peace."""

import pytest

from tests.support.club import text
from tests.support.scenes import aborted


def mentions(club, member):
    """How many messages have been sent that notify this member."""
    sent = (request.json or {} for request in club.env.http_requests if request.method == "POST")
    return sum(str(member.id) in str(body.get("allowed_mentions")) for body in sent)


async def invite(club, host, guest, decline=False):
    answer = await club.slash(host, "new", opponent=guest)
    if club.live():
        if decline:
            await club.click(guest, club.table(), "Leave")
        await club.option(host, "Cancel")
    return answer


async def test_after_declining_a_member_is_not_invited_again_by_that_person_for_an_hour(club):
    final = await aborted(club, club.ann, club.bob)
    await invite(club, club.ann, club.bob, decline=True)
    again = await invite(club, club.ann, club.bob)
    assert mentions(club, club.bob) == 1
    assert "declined" in club.said(again)
    assert "declined" in club.said(await club.click(club.ann, final, "Rematch"))
    await invite(club, club.cat, club.bob)
    await club.wait(3601)
    await invite(club, club.ann, club.bob)
    assert mentions(club, club.bob) == 3


async def test_three_invitations_may_go_unanswered_and_a_game_together_starts_the_count_again(club):
    for _ in range(4):
        await invite(club, club.ann, club.bob)
    assert mentions(club, club.bob) == 3
    await aborted(club, club.ann, club.bob)
    await invite(club, club.ann, club.bob)
    assert mentions(club, club.bob) == 4


async def test_invitations_that_were_accepted_do_not_count_though_the_host_cancelled(club):
    for _ in range(4):
        await club.slash(club.ann, "new", opponent=club.bob)
        await club.click(club.bob, club.table(), "Join")
        await club.option(club.ann, "Cancel")
    assert mentions(club, club.bob) == 4


@pytest.mark.parametrize("term", ["Slow", "Casual"])
async def test_whoever_accepted_a_rematch_is_asked_again_when_its_terms_change(club, term):
    await club.start(club.ann, club.bob, club.cat)
    for player in (club.ann, club.bob):
        await club.leave(player)
    final = club.table()
    for player in (club.ann, club.bob):
        await club.click(player, final, "Rematch")
    await club.option(club.ann, term)
    assert "have changed" in text(club.pings(club.bob)[-1])
    await club.click(club.cat, club.table(), "Join")
    assert not club.live().table.started
    await club.click(club.bob, club.table(), "Join")
    assert club.live().table.started
