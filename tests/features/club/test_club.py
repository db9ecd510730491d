import pytest

from tests.support import simulated
from tests.support.club import button, has_picture, text
from tests.support.tournaments import games, posted, showing


def line(club):
    (found,) = showing(club, "is looking for")
    return found


def panel(club, channel=None):
    (found,) = showing(club, "All Fives club", channel)
    return found


async def open_club(club, **options):
    return club.answer(await club.slash(club.mod, "fives-admin club", **options))


async def down_until(club, *moment):
    await club.restart(down_for=club.seconds_until(*moment))


async def test_two_people_who_accept_at_once_make_one_game(club):
    await club.slash(club.ann, "find")
    assert "your own" in club.said(await club.click(club.ann, line(club), "Accept"))
    accept = button(line(club), "Accept")
    answers = [simulated.raw_click(club.env, who, line(club), accept) for who in (club.bob, club.cat)]
    await club.settle()
    await club.crash()
    (live,), (told,) = games(club), posted(club)
    assert sorted("no longer open" in club.said(answer) for answer in answers) == [False, True]
    assert set(told.ping_user_ids) == set(live.table.people) > {club.ann.id}
    assert live.table.place.channel_id == club.channel.threads[0].id


async def test_only_equal_clocks_match_and_each_wait_runs_out(club):
    await club.slash(club.ann, "find")
    await club.slash(club.ann, "find")
    await club.slash(club.bob, "find", clock="slow")
    assert (len(posted(club)), games(club)) == (2, [])
    await club.wait(15 * 60 + 1)
    assert "Bob" in text(line(club))
    await club.restart(down_for=24 * 3600)
    assert (posted(club), club.sql("SELECT * FROM seeks")) == ([], [])


@pytest.mark.parametrize("answer", ["I'm ready", "Not now", None])
async def test_someone_who_has_waited_is_asked_first(club, answer):
    await club.slash(club.ann, "find")
    await club.wait(121)
    assert "asking them first" in club.said(await club.slash(club.bob, "find"))
    (question,) = posted(club)
    assert (list(question.ping_user_ids), games(club)) == ([club.ann.id], [])
    await club.crash()
    assert "was waiting" in club.said(await club.click(club.bob, question, "I'm ready"))
    assert "match already" in club.said(await club.slash(club.bob, "find"))
    await (club.click(club.ann, question, answer) if answer else club.wait(121))
    assert len(posted(club)) == 1
    assert games(club) if answer == "I'm ready" else "Bob" in text(line(club))


async def test_a_role_is_mentioned_at_most_once_an_hour(club):
    quiet, role = club.guild.create_role("Quiet"), club.guild.create_role("Cards", mentionable=True)
    club.deny(mention_everyone=True)
    assert "Allow anyone" in text(await open_club(club, role=quiet))
    await open_club(club, role=role)
    mentioned = []
    for _ in range(3):
        await club.slash(club.ann, "find")
        mentioned.append(list(line(club).ping_role_ids))
        await club.restart(down_for=1801)
    assert mentioned == [[role.id], [], [role.id]]


async def test_erasure_takes_someone_off_the_list(club):
    page = club.answer(await club.slash(club.ann, "find"))
    await club.click(club.ann, page, "af:erase-confirmed")
    assert (posted(club), club.sql("SELECT * FROM seeks")) == ([], [])


async def test_the_panel_follows_the_club_and_leaves_its_channel_free(club):
    await open_club(club)
    await club.click(club.mod, await open_club(club), "af:set-target", ["11"])
    await club.click(club.ann, panel(club), "Find a game")
    assert "Ann (live)" in text(panel(club))
    await club.click(club.ann, panel(club), "Play the computer")
    await club.click(club.bob, panel(club), "Find a game")
    assert "2 games under way" in text(panel(club))
    assert not club.live()
    await club.finish(club.channel.threads[1])
    assert "1 game under way" in text(panel(club))
    assert "`2.`" in text(panel(club))
    other = club.guild.create_text_channel("new-home")
    await club.slash(club.mod, "fives-admin club", other)
    assert panel(club, other)
    assert not showing(club, "All Fives club")


@pytest.mark.parametrize("home", [True, False])
async def test_a_season_closes_once_a_month_if_asked_to(club, home):
    await club.start()
    winner = (table := await club.finish()).seats[table.result.winners[0]].name
    await down_until(club, 2026, 2, 10)
    settings = club.answer(await club.slash(club.mod, "fives-admin settings"))
    settings = await open_club(club) if home else club.answer(await club.click(club.mod, settings, "Club"))
    await club.click(club.mod, settings, "New season each month: off")
    await down_until(club, 2026, 2, 28, 23, 59)
    assert "Season 1" in club.said(await club.slash(club.ann, "leaderboard")).title()
    await club.wait(61)
    await club.crash()
    assert [has_picture(podium) for podium in showing(club, "is over")] == [True] * home
    await down_until(club, 2026, 7, 2)
    assert club.sql("SELECT season FROM servers") == [(3,)]
    assert len(showing(club, "is over")) == home
    board = club.answer(await club.slash(club.ann, "leaderboard"))
    assert f"Season 1: **{winner}**" in club.said(await club.click(club.ann, board, "Past champions"))
