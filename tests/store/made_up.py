"""Results for the store's tests, without playing the games."""

from bot.engine.rules import side_count, side_of
from bot.store import games, ratings, results
from bot.store.games import GameRow, SeatRow
from bot.store.results import Catches, Placing, Result

GUILD, OTHER_GUILD, CHANNEL = 100, 200, 300
ADA, BO, CY, DI = range(811_111_111_111_111_111, 811_111_111_111_111_115)


def name(user):
    return f"Name<{user % 10_000}>"


def opened(db, users, guild=GUILD, channel=CHANNEL, ending=None):
    """None in `users` is a computer."""
    row = GameRow(
        0, guild, channel, None, users[0], "{}", 1, "live", "normal", False, b"s" * 32, True, 9, 8, ending
    )
    return games.create(db, row, [SeatRow(user, name(user) if user else "", False) for user in users])


def result(users, scores=(61, 30), left=(), rated=True, catches=None):
    placings = []
    for seat, user in enumerate(users):
        side = side_of(seat, len(users))
        place = len(scores) if seat in left else 1 + sum(score > scores[side] for score in scores)
        if user:
            placings.append(
                Placing(seat, user, side, scores[side], place, seat in left, catches or Catches())
            )
    practice = None in users
    winners = tuple(seat for seat in range(len(users)) if scores[side_of(seat, len(users))] == max(scores))
    return Result(1000.0, practice, rated and not practice, tuple(scores), winners, tuple(placings))


def finish(db, users, scores=(61, 30), guild=GUILD, channel=CHANNEL, **how):
    """By default the first of two wins."""
    game_id = opened(db, users, guild, channel, "played")
    results.record(db, game_id, guild, result(users, scores, **how))
    return game_id


def void(db, guild, game_id):
    """Strike a result, and rate the later ones at once."""
    struck = results.strike(db, guild, game_id)
    ratings.catch_up(db, guild)
    return struck


def finish_at_random(db, rng, members, guild=GUILD):
    users = rng.sample(members, rng.choice((2, 2, 3, 4)))
    scores = rng.sample(range(70), side_count(len(users)))
    if rng.random() < 0.15:
        users[-1] = None
    left = [seat for seat in range(len(users)) if rng.random() < 0.1]
    return finish(db, users, scores, guild, left=left, rated=rng.random() < 0.9)


def derived(db):
    """Everything that follows from the results."""
    queries = (
        "SELECT * FROM totals",
        "SELECT * FROM ratings",
        "SELECT p.* FROM placings p JOIN results r ON r.id = p.result_id WHERE NOT r.voided",
    )
    return [sorted(map(tuple, db.execute(query))) for query in queries]
