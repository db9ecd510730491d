"""States played by the real rules, without a registry's timers."""

import random
from dataclasses import replace

from bot.ai import choose
from bot.engine import Rules
from bot.engine.rules import HOUSE_RULES
from bot.records.endings import Ending
from bot.tables import archive, play, saving
from bot.tables.outcome import result_of
from bot.tables.place import Place
from bot.tables.state import State
from bot.tables.table import Author, Seat, Table

GUILD, CHANNEL = 100, 300
PEOPLE = ADA, BO, CY, DI = 1, 2, 3, 4
NAMES = {ADA: "Ada", BO: "Bo", CY: "Cy", DI: "Di", None: ""}


def table_for(users, channel=CHANNEL, started=True, **rules):
    """None in `users` is a computer."""
    seats = tuple(Seat(user, NAMES[user]) for user in users)
    return Table(
        place=Place.own(channel, GUILD),
        host_id=users[0],
        rules=Rules(**rules),
        seats=seats,
        started=started,
    )


def dealt(users=(ADA, BO), seed=0, **rules):
    table = table_for(users, **rules)
    return State(table, random.Random(seed).randbytes(32)).with_table(table)


def next_time(state):
    return state.last.at + 1 if state.last else 1000.0


def moved(state, move=None):
    """After one move, by default the normal computer's choice."""
    seat = state.game.turn
    author = Author.PERSON if state.table.seats[seat].attended else Author.COMPUTER
    move = move or choose(state.game.view(seat), "normal", random.Random(0))
    return play.move(state, next_time(state), seat, author, [move])


def played(state, until=lambda game: False, rng=None):
    """To the end unless `until` says to stop, and at random if given an `rng`."""
    while not state.table.ending and not until(state.game):
        state = moved(state, rng and rng.choice(state.game.legal_moves()))
    return state


def in_hand(number):
    return lambda game: game.hand_number == number


def resigned(state, user):
    return play.resign(state, next_time(state), user)


def gone_away(state, *users):
    """The clock plays for these people until it has given up on them all."""
    seats = [state.table.seat_of(user) for user in users]
    while waited := [seat for seat in seats if state.table.seats[seat].attended]:
        late = state.game.turn in waited
        state = play.time_out(state, next_time(state)) if late else moved(state)
    return state


def claimed(state, user):
    return play.claim(state, next_time(state), user)


def result(state):
    return result_of(state.table, state.game, 0)


def random_state(seed):
    """A short game with random seats, house rules and moves. Every third is stopped early."""
    rng = random.Random(seed)
    rules = {name: rng.random() < 0.5 for name in HOUSE_RULES}
    state = dealt(PEOPLE[: rng.choice((2, 3, 4))], seed, target=rng.randint(11, 25), **rules)
    stop = rng.randrange(40) if seed % 3 == 0 else 10**6
    state = played(state, lambda game: game.move_number >= stop, rng)
    return state if state.table.ending else play.end(state, Ending.MODERATOR)


def store(db, state, now=None):
    """Open the table, then save all that has happened at it."""
    opened = saving.create(db, replace(state, table=replace(state.table, ending=None)), 1000.0, None)
    table = replace(state.table, id=opened.table.id)
    return saving.save(db, replace(state, table=table), now or next_time(state), table)


async def archived(database, state):
    return await archive.ended(database, (await database.write(store, state)).table.id)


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
    "restored": lambda: play.end(moved(dealt()), Ending.RESTORED),
    "channel gone": lambda: play.end(moved(dealt()), Ending.CHANNEL_GONE),
}
