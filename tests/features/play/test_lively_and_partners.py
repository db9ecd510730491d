"""The better games are one tap away: lively deals, and a table of four."""

import pytest

from bot.engine import Rules
from bot.engine.settled import is_settled
from tests.support.club import controls, text
from tests.support.scenes import labels, leave, look, offers, step, totals, whole_lesson


async def welcome(club):
    await club.join(club.guild)
    return club.public()[-1]


@pytest.mark.parametrize("label", ["Play the computer", "Play a friend", "Partners"])
async def test_one_tap_deals_lively_unless_the_server_has_its_own_rules(club, label):
    message = await welcome(club)
    settings = await look(club, club.mod, "fives-admin settings")
    await club.click(club.mod, settings, "Slow clock")
    await club.click(club.ann, message, label)
    assert club.live().table.rules.lively
    await club.slash(club.mod, "fives-admin end")
    await club.click(club.mod, settings, "af:set-preset:standard")
    await club.click(club.ann, message, label)
    assert not club.live().table.rules.lively


async def test_the_lesson_explains_lively_deals_and_leads_to_them(club):
    last = await whole_lesson(club, club.ann, await welcome(club))
    assert "lively deals" in text(last)
    await club.click(club.ann, last, "Play the computer")
    assert club.live().table.rules == Rules(target=31, lively=True)


async def test_new_is_standard_and_lively_combines_with_house_rules(club):
    await club.slash(club.ann, "new")
    assert club.live().table.rules == Rules()
    await club.click(club.ann, club.table(), "Lively")
    await club.option(club.ann, "Hoyle")
    await club.option(club.ann, "house-rules", ["peg"])
    await club.restart()
    assert club.live().table.rules == Rules(peg=True, lively=True)
    assert "House rules with lively deals" in text(club.table())
    await club.slash(club.bob, "new", other := club.guild.create_text_channel("other"), rules="lively")
    assert club.live(other).table.rules == Rules(lively=True)


@pytest.mark.parametrize("dull", [True, False])
async def test_a_game_of_mostly_settled_hands_offers_a_lively_rematch(club, deal, dull):
    def one_hand_wins(game):
        points = max(sum(card.points(game.deal.trumps) for card in hand) for hand in game.deal.hands)
        return points >= 22 - 6 * (not dull) and is_settled(game.play("stand")) == dull

    deal(one_hand_wins)
    await club.start()
    assert len((await club.finish()).totals) == 2
    final = club.table()
    assert labels(final)[: 1 + dull] == ["Rematch", "Lively rematch"][: 1 + dull]
    assert offers(final, "lively") == dull
    if dull:
        await club.click(club.ann, final, "Lively rematch")
        assert "Lively deals" in club.said(await club.click(club.bob, final, "Rematch"))
        assert not club.live().table.started
        await club.click(club.bob, final, "Lively rematch")
        assert club.live().view().rules.lively


def seating(club):
    return [seat.name or None for seat in club.live().table.seats]


async def test_partners_seats_two_people_as_opponents_and_computers_in_the_rest(club):
    await club.slash(club.ann, "new")
    await club.click(club.ann, club.table(), "Partners")
    await club.restart()
    for member in (club.cat, club.bob):
        await club.click(member, club.table(), "Join")
    assert seating(club) == ["Ann", "Cat", "Bob", None]
    await club.click(club.cat, club.table(), "Leave")
    assert seating(club) == ["Ann", "Bob", None, None]
    await club.click(club.dan, club.table(), "Join")
    await club.click(club.ann, club.table(), "✓ Partners")
    assert seating(club) == ["Ann", "Bob", "Dan"]


async def partners(club, together=False):
    await club.slash(club.ann, "new", target=31)
    await club.click(club.ann, club.table(), "Partners")
    await club.click(club.bob, club.table(), "Join")
    if together:
        await club.option(club.bob, "partner", [str(club.ann.id)])
    await club.click(club.bob, club.table(), "Start")


@pytest.mark.parametrize("together", [False, True])
async def test_a_game_reaches_the_leaderboard_if_people_sit_on_two_sides(club, together):
    await partners(club, together)
    result = (await club.finish()).result
    assert (result.practice, result.rated) == (together, False)
    assert totals(club, club.ann)[0] == totals(club, club.bob)[0] == (not together)


async def test_beating_the_computers_that_an_opponent_left_behind_reaches_no_board(club):
    await partners(club)
    await leave(club, club.bob, "Abort")
    while club.live():
        await step(club)
    assert totals(club, club.ann) == (0, 0)


async def test_the_lobby_of_four_has_no_menu_and_two_rows_besides_leave(club):
    await club.slash(club.ann, "new", rules="hoyle")
    for member in (club.bob, club.cat, club.dan):
        await club.click(member, club.table(), "Join")
    assert labels(club.table()) == ["✓ Standard", "Lively", "Partners", "Join", "Start", "Options", "Leave"]
    assert len(controls(club.table())) == 7
