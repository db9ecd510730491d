import pytest

from bot.club.daily.challenging import SECONDS
from bot.club.daily.windows import REMINDER_SECONDS
from tests.support.club import controls, text
from tests.support.daily import challenge, offered, play_daily, play_out


@pytest.fixture
async def last(club, quick_daily):
    """Ann's last screen."""
    return await play_daily(club, club.ann)


async def test_a_challenge_that_time_ends_has_one_result_through_a_restart(club, last):
    sent = await challenge(club, club.ann, club.bob, last)
    ours = club.answer(await club.click(club.ann, sent, "Play"))
    again = club.answer(await club.slash(club.ann, "daily"))
    assert offered(club.answer(await club.click(club.ann, again, "Challenge: Bob"))) == offered(ours)
    (invitation,) = club.public()
    theirs = club.answer(await club.click(club.bob, invitation, "Play"))
    assert [part["label"] for part in controls(theirs).values()] == [
        part["label"] for part in controls(ours).values()
    ]
    assert "has been accepted" in club.said(await club.click(club.bob, invitation, "Decline"))
    await play_out(club, club.ann, ours)
    assert "stay secret" in club.said(await club.click(club.ann, ours, "af:daily-deals:2"))

    await club.restart(down_for=SECONDS)
    assert "It is accepted" in text(club.public()[0]), "an outage is not charged to the players"
    await club.wait(SECONDS - REMINDER_SECONDS + 1)
    (reminder,) = club.dms(club.bob)
    assert "challenge with Ann runs out" in reminder.content
    await club.wait(REMINDER_SECONDS)
    await club.crash()
    (result,) = club.public()
    assert f"<@{club.ann.id}> won the All Fives challenge, which <@{club.bob.id}> did not" in text(result)
    assert "no longer" in club.said(await club.click(club.bob, theirs, "Stand"))
    assert "Secret " in club.said(await club.click(club.cat, result, "See the deals"))
    assert "someone else" in club.said(
        await club.click(club.cat, club.answer(await club.slash_in_dm(club.cat, "rules")), "af:daily-deals:2")
    )
    assert (club.dms(club.ann), club.dms(club.bob)) == ([], [reminder])


async def test_challenges_cannot_pester_and_end_with_an_erasure_or_a_lapse(club, last):
    ann = club.ann
    assert "another person" in text(await challenge(club, ann, ann, last))
    await challenge(club, ann, club.bob, last)
    assert "You two have" in text(await challenge(club, ann, club.bob, last))
    await club.click(club.bob, club.public()[-1], "Decline")
    assert "declined your last" in text(await challenge(club, ann, club.bob, last))
    for friend in (club.cat, club.dan, club.mod):
        await challenge(club, ann, friend, last)
    assert "Three challenges" in text(await challenge(club, ann, club.member("Eve"), last))

    await club.click(club.dan, club.answer(await club.slash(club.dan, "privacy")), "af:erase-confirmed")
    assert not club.sql("SELECT * FROM challenges WHERE to_id = ?", club.dan.id)
    await club.wait(SECONDS + 1)
    endings = [text(message).splitlines()[-1] for message in club.public()]
    assert endings == ["It was declined.", *["It was not accepted in time."] * 2]
