"""Sittings played by the real rules, without a hall's timers."""

import random
from dataclasses import replace

from bot.ai import choose
from bot.engine import Rules
from bot.engine.rules import HOUSE_RULES
from bot.records.endings import Ending
from bot.tables import archive, play, saving
from bot.tables.outcome import result_of
from bot.tables.sitting import Author, Sitting
from bot.tables.table import Seat, Table

GUILD, CHANNEL = 100, 300
PEOPLE = ADA, BO, CY, DI = 1, 2, 3, 4
NAMES = {ADA: "Ada", BO: "Bo", CY: "Cy", DI: "Di", None: ""}


def table_for(users, channel=CHANNEL, started=True, **rules):
    """None in `users` is a computer."""
    seats = tuple(Seat(user, NAMES[user]) for user in users)
    return Table(
        guild_id=GUILD,
        channel_id=channel,
        host_id=users[0],
        rules=Rules(**rules),
        seats=seats,
        started=started,
    )


def dealt(users=(ADA, BO), seed=0, **rules):
    table = table_for(users, **rules)
    return Sitting(table, random.Random(seed).randbytes(32)).with_table(table)


def next_time(sitting):
    return sitting.last.at + 1 if sitting.last else 1000.0


def moved(sitting, move=None):
    """After one move, by default the normal computer's choice."""
    seat = sitting.game.turn
    author = Author.PERSON if sitting.table.seats[seat].attended else Author.COMPUTER
    move = move or choose(sitting.game.view(seat), "normal", random.Random(0))
    return play.move(sitting, next_time(sitting), seat, author, [move])


def played(sitting, until=lambda game: False, rng=None):
    """To the end unless `until` says to stop, and at random if given an `rng`."""
    while not sitting.table.ending and not until(sitting.game):
        sitting = moved(sitting, rng and rng.choice(sitting.game.legal_moves()))
    return sitting


def in_hand(number):
    return lambda game: game.hand_number == number


def resigned(sitting, user):
    return play.resign(sitting, next_time(sitting), user)


def gone_away(sitting, *users):
    """The clock plays for these people until it has given up on them all."""
    seats = [sitting.table.seat_of(user) for user in users]
    while waited := [seat for seat in seats if sitting.table.seats[seat].attended]:
        late = sitting.game.turn in waited
        sitting = play.time_out(sitting, next_time(sitting)) if late else moved(sitting)
    return sitting


def claimed(sitting, user):
    return play.claim(sitting, next_time(sitting), user)


def result(sitting):
    return result_of(sitting.table, sitting.game, sitting.feats_now(), 0)


def random_sitting(seed):
    """A short game with random seats, house rules and moves. Every third is stopped early."""
    rng = random.Random(seed)
    rules = {name: rng.random() < 0.5 for name in HOUSE_RULES}
    sitting = dealt(PEOPLE[: rng.choice((2, 3, 4))], seed, target=rng.randint(11, 25), **rules)
    stop = rng.randrange(40) if seed % 3 == 0 else 10**6
    sitting = played(sitting, lambda game: game.move_number >= stop, rng)
    return sitting if sitting.table.ending else play.end(sitting, Ending.MODERATOR)


def store(db, sitting, now=None):
    """Open the table, then save all that has happened at it."""
    opened = saving.create(db, replace(sitting, table=replace(sitting.table, ending=None)), 1000.0, None)
    table = replace(sitting.table, id=opened.table.id)
    return saving.save(db, replace(sitting, table=table), now or next_time(sitting), False)


async def archived(database, sitting):
    return await archive.ended(database, (await database.write(store, sitting)).table.id)


ENDINGS = {
    "played": lambda: played(dealt(target=21)),
    "played against a computer": lambda: played(dealt((ADA, None), target=21)),
    "played with one away": lambda: played(gone_away(played(dealt(target=41), in_hand(2)), BO)),
    "played after one of three resigned": lambda: played(resigned(dealt(PEOPLE[:3], target=21), BO)),
    "resigned at once": lambda: resigned(dealt(), ADA),
    "resigned to computers": lambda: resigned(played(dealt((ADA, None, None)), in_hand(2)), ADA),
    "resigned with the other away": lambda: resigned(gone_away(dealt(), BO), ADA),
    "resigned by both partners": lambda: resigned(resigned(played(dealt(PEOPLE), in_hand(2)), ADA), CY),
    "resigned after a hand": lambda: resigned(played(dealt(), in_hand(2)), ADA),
    "claimed": lambda: claimed(gone_away(played(dealt(), in_hand(2)), BO), ADA),
    "claimed from someone who never moved": lambda: claimed(gone_away(dealt(), BO), ADA),
    "abandoned": lambda: gone_away(dealt(), ADA, BO),
    "abandoned after one of three resigned": lambda: gone_away(resigned(dealt(PEOPLE[:3]), CY), ADA, BO),
    "moderator": lambda: play.end(played(dealt(), in_hand(2)), Ending.MODERATOR),
    "channel gone": lambda: play.end(moved(dealt()), Ending.CHANNEL_GONE),
}
