"""An invitation is a mention, so someone who declines or ignores them is left in peace."""

from tests.cogs.scenes import aborted


def mentions(club, member):
    """How many messages have been sent that notify this member."""
    sent = (request.json or {} for request in club.env.http_requests if request.method == "POST")
    return sum(str(member.id) in str(body.get("allowed_mentions")) for body in sent)


async def invite(club, host, guest, decline=False):
    answer = await club.slash(host, "new", opponent=guest)
    if club.live():
        if decline:
            await club.click(guest, club.table(), "Leave")
        await club.click(host, club.table(), "Cancel")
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
