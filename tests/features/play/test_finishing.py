"""Finish hand: offered only where every way of playing scores the same, and one tap ends the hand."""

import pytest

from bot.engine import Bid
from bot.engine.settled import is_settled, playout
from bot.records.format import verify
from bot.tables import archive
from tests.support.club import button, controls, moves, text
from tests.support.daily import offered, open_daily
from tests.support.simulated import raw_click
from tests.support.tournaments import begin, mover


def settled_with_points(game):
    """Ann stands, and then nothing is left to play for but points that are already safe."""
    points = sum(card.points(game.deal.trumps) for hand in game.deal.hands for card in hand)
    return game.turn == 0 and is_settled(game.play(Bid.STAND)) and points >= 11


def offers_finish(message):
    return any(key.split(":")[1].endswith("finish") for key in controls(message))


@pytest.fixture
async def live(club, deal):
    deal(settled_with_points)
    live = await club.start(target=61)
    await club.move("stand")
    return live


def totals_if_played_out(live):
    game = live._state.game
    for _ in playout(game):
        game = game.play(game.legal_moves()[-1])
    return game.scores


async def test_one_tap_ends_the_hand_for_everyone_and_each_is_told_who_took_what(club, live):
    totals, hand = totals_if_played_out(live), club.hand(club.ann)
    assert "The points are settled" in text(hand)
    assert len(moves(hand)) == 6
    assert not any(map(offers_finish, (club.hand(club.bob), club.table())))
    await club.click(club.ann, hand, "Finish hand")
    assert (live.view().hand_number, live.view().scores) == (2, totals)
    for message in (club.hand(club.ann), club.hand(club.bob), club.table()):
        assert "Hand 1 was finished early" in text(message)
        assert all(award.card.label in text(message) for award in live.view().last_hand.awards)
    assert club.sql("SELECT DISTINCT author FROM log WHERE length(entry) = 2") == [("automatic",)]
    before = text(club.hand(club.ann))
    await club.crash()
    assert text(club.hand(club.ann)) == before


async def test_it_is_neither_offered_nor_done_while_points_are_open(club, deal):
    deal(lambda game: game.turn == 0 and not is_settled(game.play(Bid.STAND)))
    live = await club.start()
    await club.move("stand")
    assert not offers_finish(club.hand(club.ann))
    assert "still be points" in club.said(await club.slash(club.ann, "play", card="finish"))
    assert "still be points" in club.said(await club.click(club.ann, club.hand(club.ann), "af:finish:1:1"))
    assert live.move_number == 1


async def test_a_double_tap_finishes_one_hand_and_only_the_player_to_move_may(club, live):
    hand = club.hand(club.ann)
    assert "not your turn" in club.said(await club.click(club.bob, club.hand(club.bob), "af:finish:1:1"))
    for _ in range(2):
        raw_click(club.env, club.ann, hand, button(hand, "Finish hand"))
    await club.settle()
    assert club.sql("SELECT count(*) FROM log WHERE entry = 'finish'") == [(1,)]
    assert "earlier turn" in text(club.privately(club.ann, club.ann.user.dm_channel)[-1])


@pytest.mark.parametrize("typed", ["finish", " Finish hand ", "terminar", "Encerrar mão"])
async def test_it_can_be_typed(club, live, typed):
    offered = await club.ann.autocomplete(club.channel, "fives play", "card", typed[:3])
    assert offered[0] == {"name": "Finish hand", "value": "finish"}
    await club.slash(club.ann, "play", card=typed)
    assert live.view().hand_number == 2


async def test_the_preference_for_forced_cards_finishes_hands(club, live):
    await club.slash(club.ann, "preferences", auto_play=True)
    assert (live.view().hand_number, live.table.finished_early) == (2, 1)


async def test_nobody_is_reminded_or_timed_out_over_a_settled_hand(club, live):
    hands = [message.id for message in club.dms(club.ann)]
    await club.wait(89)
    assert ([message.id for message in club.dms(club.ann)], live.view().hand_number) == (hands, 1)
    await club.wait(2)
    assert (live.view().hand_number, live.table.seats[0].strikes) == (2, 0)
    assert "time ran out" not in text(club.hand(club.ann))


async def test_a_game_that_it_ends_verifies_and_its_review_skips_the_settled_turns(club, deal):
    deal(
        lambda game: (
            settled_with_points(game) and not any(c.points(game.deal.trumps) for c in game.deal.hands[1])
        )
    )
    live = await club.start()
    await club.move("stand")
    for _ in range(2):
        await club.move()
    await club.click(club.to_move(), club.hand(club.to_move()), "Finish hand")
    assert "Hand 1 was finished early" in text(club.dms(club.bob)[-1])
    game = await archive.ended(club.registry.database, live.table.id)
    assert len(verify(game.record(), live.table.seed_hash).moves) == 13
    assert ([move for _, move in game.decisions(0)], game.decisions(1)) == (["stand"], [])


async def test_a_tournament_game_can_be_finished_before_one_player_has_had_a_turn(club, deal):
    deal(
        lambda game: (
            game.dealer == 0
            and is_settled(game.play(Bid.STAND))
            and sum(c.points(game.deal.trumps) for c in game.deal.hands[0]) >= 14
        )
    )
    (live,) = await begin(club, club.ann, club.bob, club.cat, rounds=1)
    player = mover(club, live)
    await club.click(player, club.dms(player)[-1], "Stand")
    await club.click(player, club.dms(player)[-1], "Finish hand")
    assert club.sql("SELECT user_id FROM entrants WHERE place = 1") == [(live.table.seats[0].user_id,)]


@pytest.mark.parametrize("how", ["button", "typed", "preference"])
async def test_a_deal_of_the_daily_can_be_finished(club, quick_daily, how):
    await club.players.prefer(club.ann.id, pictures=False, auto_play=how == "preference")
    message = await open_daily(club, club.ann)
    while offered(message) and not offers_finish(message):
        await club.click(club.ann, message, offered(message)[0])
    if how == "typed":
        message = club.answer(await club.slash(club.ann, "play", card="finish"))
    elif how == "button":
        stale = button(message, "Finish hand")
        await club.click(club.ann, message, stale)
        assert "earlier turn" in club.said(await club.click(club.ann, message, stale))
    assert "The hand was finished early" in text(message)
    assert button(message, "Next deal")
