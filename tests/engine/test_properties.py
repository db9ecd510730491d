import random
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.cards import DECK
from bot.engine.scoring import Source
from tests.support.games import any_rules, random_game, redealt

games = st.builds(lambda *args: list(random_game(*args)), st.integers(0, 2**32), st.integers(2, 4), any_rules)
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@seeded
@given(games)
def test_no_card_is_lost_or_doubled(positions):
    for game in positions:
        deal = game.deal
        piles = [deal.stock, deal.turned, *deal.hands, *deal.discards]
        piles += [trick.cards for trick in (*deal.tricks, deal.trick)]
        assert sorted(card for pile in piles for card in pile) == sorted(DECK)


@seeded
@given(games)
def test_every_point_is_itemised_and_every_trump_taken_scores_once(positions):
    last = positions[-1]
    hands = {game.last_hand.number: game.last_hand for game in positions if game.last_hand}
    hands[last.hand_number] = last.deal
    awards = [award for hand in hands.values() for award in hand.awards]
    assert last.scores == tuple(sum(a.points for a in awards if a.side == s) for s in range(len(last.scores)))
    for hand in hands.values():
        taken = [card for trick in hand.tricks for card in trick.cards if card.points(hand.trumps)]
        assert [award.card for award in hand.awards if award.source is Source.TRUMP] == taken


@seeded
@given(games)
def test_the_winner_alone_leads_and_has_reached_the_target(positions):
    last = positions[-1]
    runner_up, best = sorted(last.scores)[-2:]
    assert last.scores[last.winner] == best > runner_up
    assert best >= last.rules.target
    assert last.legal_moves() == ()
    assert all(b.move_number == a.move_number + 1 for a, b in pairwise(positions))


@seeded
@given(games)
def test_a_view_is_unchanged_when_the_hidden_cards_are_redealt(positions):
    rng = random.Random(0)
    for game in positions[::3]:
        for seat in (None, *range(game.players)):
            assert redealt(game, seat, rng).view(seat) == game.view(seat)
