"""What leaving is worth to the leaver and to the others, as the boards and ratings show it."""

from dataclasses import replace

import pytest
from openskill.models import PlackettLuce

from bot.features.ranking import store as ranking_store
from bot.store import results
from bot.store.ratings import Skill
from bot.store.results import Played
from bot.store.uptime import DAY_SECONDS
from bot.tables import play
from bot.tables.formats import Kind
from bot.tables.refusal import Refusal, Why
from bot.tables.table import Author
from tests.store.made_up import derived, finish, void
from tests.support.games import stacked
from tests.tables.playing import (
    ADA,
    BO,
    CY,
    DI,
    GUILD,
    PEOPLE,
    claimed,
    dealt,
    gone_away,
    in_hand,
    moved,
    played,
    resigned,
    store,
)

NOON = 100_000.0
NOTHING = (0, 0, 0, 1500)
NO_MOVE, A_MOVE, A_HAND = Played
each_row = pytest.mark.parametrize("row", Played, ids=lambda row: row.name)


def having(row, users=(ADA, BO), leavers=(ADA,), scores=None, **table):
    """A game in which the leavers have played this much. The first seat leads, and the last is second."""
    state = dealt(users)
    while any(state.table.played(users.index(user)) < row for user in leavers):
        state = moved(state)
    game = replace(state.game, scores=scores or ((9, 3, 7) if len(users) == 3 else (9, 7)))
    return replace(state, dealt=game, table=replace(state.table, **table))


def left(row, users=(ADA, BO), leavers=(ADA,), **how):
    state = having(row, users, leavers, **how)
    for user in leavers:
        state = resigned(state, user)
    return played(state)


def figures(db, *users):
    """Each person's games, wins, points and rating."""
    found = (ranking_store.player_stats(db, GUILD, user, user, practice=False) for user in users)
    return [(each.games, each.wins, each.points, each.skill.rating) for each in found]


def rating(place, sides=2, partners=1):
    """Of a newcomer among newcomers."""
    model = PlackettLuce()
    teams = [[model.rating() for _ in range(partners)] for _ in range(sides)]
    return Skill(model.rate(teams)[place - 1][0].mu).rating


def counted(db, state):
    """Each seat's figures from this game alone, which a rebuild must keep and a void must take back."""
    table = store(db, state, NOON).table
    found, kept = figures(db, *table.people), derived(db)
    assert table.result.winners == tuple(seat for seat, own in enumerate(found) if own[1])
    assert list(table.result.skills) == [seat for seat, own in enumerate(found) if own[3] != 1500]
    results.rebuild(db)
    assert derived(db) == kept

    assert void(db, GUILD, table.id) is any(own != NOTHING for own in found)
    assert derived(db)[:2] == [[], []]
    results.rebuild(db)
    assert derived(db)[:2] == [[], []]
    return found


@each_row
def test_one_of_two_resigns(db, row):
    loss, win = (1, 0, 0, 1395), (1, 1, 7, 1605)
    assert counted(db, left(row)) == [[NOTHING, NOTHING], [loss, NOTHING], [loss, win]][row]


@each_row
@pytest.mark.parametrize("claim", [False, True])
@pytest.mark.usefixtures("open_hands")
def test_one_of_two_is_away_at_the_end(db, row, claim):
    away = gone_away(having(row), ADA)
    state = claimed(away, BO) if claim else played(away)
    loss, win = (1, 0, 0, 1395), (1, 1, state.game.scores[1], 1605)
    assert counted(db, state) == [[NOTHING, NOTHING], [loss, NOTHING], [loss, win]][row]


@each_row
def test_one_of_three_resigns_and_the_others_are_ranked_among_themselves(db, row):
    state = left(row, PEOPLE[:3], scores=(9, 3, 90))
    _, bo, cy = state.game.scores
    sides = 3 if row is A_HAND else 2
    assert counted(db, state) == [
        (1, 0, 0, rating(3, 3)) if row else NOTHING,
        (1, 0, bo, rating(2, sides)),
        (1, 1, cy, rating(1, sides)),
    ]


@each_row
def test_two_of_three_resign(db, row):
    ada, bo, cy = counted(db, left(row, PEOPLE[:3], (ADA, BO)))
    assert [ada[:3], bo[:3]] == ([(1, 0, 0)] * 2 if row else [NOTHING[:3]] * 2)
    assert ada[3] == bo[3] == (rating(3, 3) if row else 1500)
    assert cy == ((1, 1, 7, rating(1, 3)) if row is A_HAND else NOTHING)


@each_row
@pytest.mark.parametrize("place", [1, 2])
def test_one_of_four_resigns_and_their_partner_plays_on(db, row, place):
    state = left(row, PEOPLE, scores=(90, 7) if place == 1 else (9, 90))
    ours, theirs = state.game.scores
    ada = (1, 0, 0, rating(2, partners=2)) if row else NOTHING
    partner = (1, place == 1, ours, rating(place, partners=2))
    opponent = (1, place == 2, theirs, rating(3 - place, partners=2))
    assert counted(db, state) == [ada, opponent, partner, opponent]


@each_row
def test_both_partners_resign(db, row):
    loss = (1, 0, 0, rating(2, partners=2)) if row else NOTHING
    win = (1, 1, 7, rating(1, partners=2)) if row is A_HAND else NOTHING
    assert counted(db, left(row, PEOPLE, (ADA, CY))) == [loss, win, loss, win]


@pytest.mark.usefixtures("open_hands")
def test_letting_the_clock_move_once_does_not_take_the_win_from_those_who_stay(db):
    state = played(having(A_MOVE), lambda game: game.turn == 0)
    state = played(play.time_out(state, NOON), in_hand(2))
    assert [own[:2] for own in counted(db, resigned(state, ADA))] == [(1, 0), (1, 1)]


def test_a_first_hand_that_ends_before_someones_turn_cannot_be_aborted(db):
    state = moved(replace(dealt(), dealt=stacked(["AH TH 5H AS KS QS", "2C 3C 4C 2D 3D 4D"], "2H")), "stand")
    state = play.finish(state, NOON, 0, Author.PERSON)
    assert counted(db, resigned(state, BO)) == [(1, 1, 19, 1605), (1, 0, 0, 1395)]


def test_an_unrated_game_gives_the_loss_and_the_win_but_no_rating(db):
    short = replace(dealt().table.rules, target=30)
    assert counted(db, left(A_HAND, rules=short)) == [(1, 0, 0, 1500), (1, 1, 7, 1500)]


def test_a_casual_game_has_a_winner_but_reaches_no_board(db):
    table = store(db, left(A_HAND, kind=Kind.CASUAL), NOON).table
    results.rebuild(db)
    assert (table.result.winners, derived(db)[:2], figures(db, ADA, BO)) == ((1,), [[], []], [NOTHING] * 2)


def test_a_void_rates_later_leavings_as_a_rebuild_does(db):
    first = finish(db, [ADA, BO])
    for row in (*Played, A_HAND):
        for users in (PEOPLE[:2], PEOPLE[:3], PEOPLE):
            store(db, left(row, users, scores=(9, 3, 90) if len(users) == 3 else (9, 90)), NOON)
    before = derived(db)
    void(db, GUILD, first)
    after = derived(db)
    results.rebuild(db)
    assert derived(db) == after != before


@pytest.mark.parametrize(("later", "counts"), [(DAY_SECONDS - 1, True), (DAY_SECONDS, False)])
def test_the_fourth_abort_in_24_hours_is_a_loss_that_gives_nobody_anything(db, later, counts):
    for seconds, other in enumerate((BO, CY, DI)):
        store(db, left(NO_MOVE, (ADA, other)), NOON + seconds)
    assert figures(db, *PEOPLE) == [NOTHING] * 4
    store(db, left(NO_MOVE), NOON + later)
    assert figures(db, ADA, BO) == [(1, 0, 0, 1395) if counts else NOTHING, NOTHING]


def test_only_a_persons_own_aborts_of_games_that_count_are_held_against_them(db):
    free = [left(NO_MOVE, kind=Kind.CASUAL), left(NO_MOVE, (ADA, None)), left(NO_MOVE, leavers=(BO,))]
    for state in [*free, left(NO_MOVE)] * 3:
        store(db, state, NOON)
    assert figures(db, ADA, BO) == [NOTHING] * 2


def test_each_of_four_resignations_gives_the_opponent_a_win_and_the_resigner_nothing(db):
    for minutes in range(4):
        store(db, left(A_HAND), NOON + 60 * minutes)
    assert [own[:3] for own in figures(db, ADA, BO)] == [(4, 0, 0), (4, 4, 28)]


def test_a_forfeit_in_a_tournament_has_a_winner_and_reaches_no_board(db):
    table = store(db, left(NO_MOVE, kind=Kind.TOURNAMENT), NOON).table
    assert (table.result.winners, figures(db, ADA, BO)) == ((1,), [NOTHING] * 2)


@pytest.mark.parametrize(
    ("action", "state", "why"),
    [
        (play.abort, lambda: having(A_MOVE), Why.TOO_LATE_TO_ABORT),
        (play.claim, lambda: having(A_HAND), Why.OPPONENT_HERE),
        (play.claim, lambda: gone_away(dealt(PEOPLE), BO), Why.OPPONENT_HERE),
        (play.claim, lambda: gone_away(dealt((ADA, BO, None)), BO), Why.OPPONENT_HERE),
        (play.claim, lambda: gone_away(dealt(), ADA), Why.AWAY),
    ],
)
def test_an_abort_or_a_claim_that_is_not_due_is_refused(action, state, why):
    with pytest.raises(Refusal) as caught:
        action(state(), NOON, ADA)
    assert caught.value.why is why
