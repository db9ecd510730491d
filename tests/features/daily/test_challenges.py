import pytest

from bot.features.daily.rules import CHALLENGE_SECONDS
from bot.features.deals.rules import REMINDER_SECONDS
from tests.support.club import controls, text
from tests.support.daily import challenge, finish_daily, offered, other_posts, skip_to_the_end


@pytest.fixture
async def last(club, quick_daily):
    """Ann's last screen."""
    return await finish_daily(club, club.ann)


async def test_a_challenge_that_time_ends_has_one_result_through_a_restart(club, last):
    sent = await challenge(club, club.ann, club.bob, last)
    ours = club.answer(await club.click(club.ann, sent, "Play"))
    again = club.answer(await club.slash(club.ann, "daily"))
    assert offered(club.answer(await club.click(club.ann, again, "Challenge: Bob"))) == offered(ours)
    (invitation,) = other_posts(club)
    theirs = club.answer(await club.click(club.bob, invitation, "Play"))
    assert [part["label"] for part in controls(theirs).values()] == [
        part["label"] for part in controls(ours).values()
    ]
    assert "has been accepted" in club.said(await club.click(club.bob, invitation, "Decline"))
    await skip_to_the_end(club, club.ann, ours)
    assert "stay secret" in club.said(await club.click(club.ann, ours, "af:daily-deals:2"))

    await club.restart(down_for=CHALLENGE_SECONDS)
    assert "It is accepted" in text(other_posts(club)[0]), "an outage is not charged to the players"
    await club.wait(CHALLENGE_SECONDS - REMINDER_SECONDS + 1)
    (reminder,) = club.dms(club.bob)
    assert "challenge with Ann runs out" in reminder.content
    await club.wait(REMINDER_SECONDS)
    await club.crash()
    (result,) = other_posts(club)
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
    await club.click(club.bob, other_posts(club)[-1], "Decline")
    assert "declined your last" in text(await challenge(club, ann, club.bob, last))
    for friend in (club.cat, club.dan, club.mod):
        await challenge(club, ann, friend, last)
    assert "Three challenges" in text(await challenge(club, ann, club.member("Eve"), last))

    await club.click(club.dan, club.answer(await club.slash(club.dan, "privacy")), "af:erase-confirmed")
    assert not club.sql("SELECT * FROM challenges WHERE to_id = ?", club.dan.id)
    await club.wait(CHALLENGE_SECONDS + 1)
    endings = [
        text(message).splitlines()[-1] for message in other_posts(club) if "challenges you" in text(message)
    ]
    assert endings == ["It was declined.", *["It was not accepted in time."] * 2]


async def test_the_challenger_is_told_of_a_decline_and_was_promised_no_result_before_a_yes(club, last):
    sent = await challenge(club, club.ann, club.bob, last)
    done = await skip_to_the_end(club, club.ann, club.answer(await club.click(club.ann, sent, "Play")))
    assert "not been accepted yet" in text(done)
    await club.click(club.bob, other_posts(club)[0], "Decline")
    assert ["Bob declined" in letter.content for letter in club.dms(club.ann)] == [True]


async def test_only_the_challenger_withdraws_and_only_until_it_is_accepted(club, last):
    for friend in (club.bob, club.cat):
        await challenge(club, club.ann, friend, last)
    to_bob, to_cat = other_posts(club)
    assert "someone else" in club.said(await club.click(club.bob, to_bob, "Withdraw"))
    await club.click(club.ann, to_bob, "Withdraw")
    assert (text(to_bob).splitlines()[-1], controls(to_bob)) == ("It was withdrawn.", {})
    assert "I am posting your challenge" in text(await challenge(club, club.ann, club.bob, last))
    await club.click(club.cat, to_cat, "Play")
    assert "has been accepted" in club.said(await club.click(club.ann, to_cat, "Withdraw"))


async def test_both_are_reminded_but_one_who_has_asked_nothing_of_the_bot_gets_no_dm(club, last):
    await challenge(club, club.ann, club.bob, last)
    club.sql("UPDATE deal_sets SET ends_at = ends_at - ? WHERE id = 2", CHALLENGE_SECONDS - REMINDER_SECONDS)
    await club.restart()
    (by_dm,), (_, by_mention) = club.dms(club.ann), other_posts(club)
    assert (club.dms(club.bob), list(by_mention.ping_user_ids)) == ([], [club.bob.id])
    for player, reminder in ((club.ann, by_dm), (club.bob, by_mention)):
        assert "runs out" in reminder.content
        assert offered(club.answer(await club.click(player, reminder, "Play")))


async def test_a_result_gives_each_whole_name_and_par_in_lines_that_fit_a_phone(club, quick_daily):
    great, smith = club.member("alexander_the_great"), club.member("alexander_smith")
    await challenge(club, great, smith, await finish_daily(club, great))
    for player in (great, smith):
        await skip_to_the_end(
            club, player, club.answer(await club.click(player, other_posts(club)[0], "Play"))
        )
    (result,) = other_posts(club)
    rows = text(result).replace("\\", "").splitlines()[1:]
    assert [row.split()[-1] for row in rows] == [great.name, smith.name, "Par"]
    assert max(len(row.split("`")[1]) for row in rows) <= 20


async def test_a_challenge_shows_nothing_of_a_daily_that_the_friend_plays_elsewhere(club, last):
    await skip_to_the_end(club, club.bob, club.answer(await club.slash_in_dm(club.bob, "daily")))
    await challenge(club, club.ann, club.bob, last)
    await club.restart(down_for=26 * 3600)
    assert "streak of" not in club.said(await club.slash(club.ann, "stats", player=club.bob))
    assert "streak of" in club.said(await club.slash(club.bob, "stats", player=club.ann))


async def test_a_sender_who_has_played_finds_an_unanswered_challenge_again_and_withdraws_it(club, last):
    sent = await challenge(club, club.ann, club.bob, last)
    await skip_to_the_end(club, club.ann, club.answer(await club.click(club.ann, sent, "Play")))
    listed = club.answer(await club.slash(club.ann, "games"))
    done = club.answer(await club.click(club.ann, listed, "Challenge: Bob"))
    await club.click(club.ann, done, "Withdraw")
    assert "It was withdrawn" in text(*other_posts(club))
    assert "Challenge" not in club.said(await club.slash(club.ann, "games"))
