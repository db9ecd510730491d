"""Whose phone is notified, when, and with what words."""

import pytest

from bot.ui.text import chip
from tests.support.club import menu, move_shown, moves, text


class Phones:
    """What lock screens show: the plain content of new messages, less the words that say where."""

    def __init__(self, club):
        self.club, self.read = club, 0

    def __call__(self):
        club, found = self.club, {}
        fresh, self.read = club.env.http_requests[self.read :], len(club.env.http_requests)
        places = {f"/channels/{m.user.dm_channel.id}/messages": m for m in (club.ann, club.bob, club.cat)}
        for request in fresh:
            if request.method == "POST" and request.path in places:
                content = (request.json or {}).get("content") or "(a new message)"
                found.setdefault(places[request.path], []).append(
                    content.partition(f"All Fives in <#{club.channel.id}>: ")[2] or content
                )
        return found


@pytest.fixture
def told(club):
    return Phones(club)


@pytest.fixture
async def live(club, deal, told):
    """Ann is to lead."""
    deal(lambda game: game.turn == 0)
    live = await club.start(target=61)
    await club.move("stand")
    told()
    return live


async def prefer(club, member, notices):
    page = club.answer(await club.slash(member, "preferences"))
    await club.click(member, page, menu(page, "notices"), [notices])


async def test_someone_who_is_tapping_along_gets_edits_only(club, live, told):
    await club.wait(25)
    await club.move()
    assert told() == {}
    assert moves(club.hand(club.bob))


async def test_someone_who_looked_away_hears_who_played_what_and_keeps_one_hand(club, live, told):
    await club.wait(31)
    await club.move()
    assert told() == {club.bob: [f"Ann led {chip(live.view().trick.cards[0])}. It is your turn."]}
    (hand,) = club.dms(club.bob)
    assert moves(hand)
    assert not hand.content


async def test_any_tap_counts_as_looking(club, live, told):
    await club.wait(31)
    await club.click(club.bob, club.hand(club.bob), "Rules")
    await club.move()
    assert told() == {}


async def test_the_start_is_told_to_whoever_has_waited_in_the_lobby(club, deal, told):
    deal(lambda game: game.turn == 1, players=3)
    await club.slash(club.ann, "new")
    for player in (club.bob, club.cat):
        await club.click(player, club.table(), "Join")
    await club.wait(31)
    await club.click(club.ann, club.table(), "Start")
    assert told() == {
        club.ann: ["(a new message)"],
        club.bob: ["Your game has begun, and it is your turn."],
        club.cat: ["Your game has begun."],
    }


async def test_the_end_is_told_once_to_whoever_missed_it(club, live, told):
    await club.wait(31)
    await club.leave(club.ann)
    await club.restart()
    ((player, (news,)),) = told().items()
    assert player is club.bob
    assert "You 0" in news.replace("*", "")
    assert len(club.dms(club.bob)) == 1


@pytest.mark.parametrize(
    ("notices", "turn", "reminder", "end"), [("turns", 1, 1, 1), ("reminders", 0, 1, 0), ("never", 0, 0, 0)]
)
@pytest.mark.parametrize("dms", [True, False])
@pytest.mark.usefixtures("open_hands")
async def test_a_preference_chooses_what_is_told(club, live, told, dms, notices, turn, reminder, end):
    await prefer(club, club.bob, notices)
    await club.slash(club.bob, "preferences", dms=dms)
    mentions = set()

    def count():
        fresh = {message.id for message in club.pings(club.bob)} - mentions
        mentions.update(fresh)
        by_dm = told().get(club.bob, [])
        assert not (fresh if dms else by_dm)
        return len(fresh) + len(by_dm)

    await club.wait(31)
    await club.move()
    assert count() == turn
    await club.wait(46)
    assert count() == reminder
    await club.leave(club.ann)
    assert count() == end


async def test_closed_dms_get_the_same_by_one_mention_which_then_goes(club, deal):
    deal(lambda game: game.turn == 0)
    club.close_dms(club.bob)
    live = await club.start(target=61)
    await club.move("stand")
    first = club.pings(club.bob)
    await club.wait(31)
    await club.move()
    await club.restart()
    (call,) = [message for message in club.pings(club.bob) if message not in first]
    assert call.content.endswith(f"Ann led {chip(live.view().trick.cards[0])}. It is your turn.")
    hand = club.answer(await club.click(club.bob, call, "My hand"))
    await club.click(club.bob, hand, next(iter(moves(hand).values())))
    assert club.pings(club.bob) == first


@pytest.mark.parametrize("stop", ["restart", "crash"])
@pytest.mark.usefixtures("open_hands")
async def test_nothing_is_told_twice_across_a_restart(club, live, told, stop):
    await club.wait(31)
    await club.move()
    for wait in (46, 1):
        assert len(told()[club.bob]) == 1
        await getattr(club, stop)()
        assert told() == {}
        await club.wait(wait)
    assert [move_shown(hand) for hand in club.dms(club.bob)] == [(1, 2)]


@pytest.mark.parametrize("stop", ["restart", "crash"])
async def test_a_restart_before_the_first_move_keeps_the_hands_and_the_reminder(club, deal, told, stop):
    deal(lambda game: game.turn == 0)
    await club.start(target=61)
    told()
    hands = [club.hand(player).id for player in (club.ann, club.bob)]
    await getattr(club, stop)()
    assert told() == {}
    assert [club.hand(player).id for player in (club.ann, club.bob)] == hands
    await club.wait(46)
    assert told() == {club.ann: ["It is still your turn, and half your time is gone."]}


async def test_the_host_hears_of_each_decline_of_a_rematch(club):
    await club.start(club.ann, club.bob, club.cat, club.dan)
    await club.slash(club.mod, "fives-admin end")
    await club.click(club.ann, club.table(), "Rematch")
    for player, name in ((club.bob, "Bob"), (club.cat, "Cat")):
        await club.click(player, club.table(), "Leave")
        (call,) = club.pings(club.ann)
        assert f"{name} declined a game" in text(call)
