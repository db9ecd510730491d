import random

import pytest
from openskill.models import PlackettLuce

from bot.store import ratings, results
from bot.store.ratings import Finisher, Skill, rate
from tests.store.made_up import ADA, BO, CY, DI, GUILD, OTHER_GUILD, finish


def test_a_win_raises_a_rating_and_a_loss_lowers_it_as_openskill_says(db):
    finish(db, [ADA, BO])
    model = PlackettLuce()
    (winner,), (loser,) = model.rate([[model.rating()], [model.rating()]])
    ada, bo = (ratings.current(db, GUILD, user) for user in (ADA, BO))
    assert (ada, bo) == (Skill(winner.mu, winner.sigma, 1), Skill(loser.mu, loser.sigma, 1))
    assert ada.rating > Skill().rating == 1500 > bo.rating


def test_a_rating_is_provisional_until_its_tenth_game(db):
    for _ in range(10):
        assert ratings.current(db, GUILD, ADA).provisional
        finish(db, [ADA, BO])
    assert not ratings.current(db, GUILD, ADA).provisional


def test_unrated_games_and_other_servers_leave_a_rating_alone(db):
    finish(db, [ADA, BO], rated=False)
    finish(db, [ADA, None])
    finish(db, [ADA, BO], guild=OTHER_GUILD)
    assert ratings.current(db, GUILD, ADA) == Skill()


def test_a_result_keeps_each_players_change_whatever_they_do_later(db):
    finish(db, [ADA, BO])
    old = ratings.current(db, GUILD, ADA)
    game_id = finish(db, [CY, ADA])
    new = ratings.current(db, GUILD, ADA)
    finish(db, [ADA, CY])
    skills = results.load(db, game_id).skills
    assert skills[1] == (old, new)
    assert skills[0][0] == Skill()


def test_three_players_are_rated_in_the_order_that_they_finish(db):
    finish(db, [ADA, BO, CY], (20, 61, 40))
    ada, bo, cy = (ratings.current(db, GUILD, user).mu for user in (ADA, BO, CY))
    assert bo > cy > ada


def test_equals_who_tie_stay_equal(db):
    finish(db, [ADA, BO, CY], (61, 20, 20))
    assert ratings.current(db, GUILD, BO) == ratings.current(db, GUILD, CY)


def test_partners_rise_and_fall_together(db):
    finish(db, [ADA, BO, CY, DI])
    ada, bo, cy, di = (ratings.current(db, GUILD, user) for user in (ADA, BO, CY, DI))
    assert (ada, bo) == (cy, di)
    assert ada.mu > Skill().mu > bo.mu


def test_a_win_with_a_strong_partner_earns_less():
    finishes = [Finisher(seat % 2, 1 + seat % 2, False) for seat in range(4)]
    carried = rate([Skill(), Skill(), Skill(mu=40), Skill()], finishes)[0]
    assert Skill().mu < carried.mu < rate([Skill()] * 4, finishes)[0].mu


def test_someone_who_walks_off_loses_rating_even_if_their_partner_wins(db):
    finish(db, [ADA, BO, CY, DI], left=[0])
    assert ratings.current(db, GUILD, ADA).mu < Skill().mu < ratings.current(db, GUILD, CY).mu


@pytest.mark.parametrize(
    ("walking", "losing"),
    [
        ([(0, 2, True), (1, 1, False)], [(0, 2, False), (1, 1, False)]),
        ([(0, 2, True), (1, 2, True)], [(0, 2, False), (1, 1, False)]),
        ([(0, 3, True), (1, 1, False), (2, 2, False)], [(0, 3, False), (1, 1, False), (2, 2, False)]),
        ([(0, 3, True), (1, 1, False), (2, 3, True)], [(0, 3, False), (1, 1, False), (2, 2, False)]),
        (
            [(0, 2, True), (1, 2, False), (0, 1, False), (1, 2, False)],
            [(0, 2, False), (1, 1, False), (0, 2, False), (1, 1, False)],
        ),
    ],
)
def test_walking_off_never_beats_losing(walking, losing):
    rng = random.Random(0)
    for _ in range(50):
        skills = [Skill(rng.uniform(5, 45), rng.uniform(1, 8.3)) for _ in walking]
        walked, lost = (rate(skills, [Finisher(*f) for f in finishes])[0] for finishes in (walking, losing))
        assert walked.mu <= lost.mu + 1e-9


def test_the_curve_runs_from_before_the_last_few_games_to_now(db):
    seen = [1500]
    for users in ([ADA, BO], [BO, ADA], [ADA, CY], [ADA, BO]):
        finish(db, users)
        seen.append(ratings.current(db, GUILD, ADA).rating)
    assert ratings.curve(db, GUILD, ADA, 50) == seen
    assert ratings.curve(db, GUILD, ADA, 2) == seen[-3:]
    assert ratings.curve(db, GUILD, DI, 50) == [1500]
