"""What people and computers are called, so that nobody is taken for anybody else."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from string import digits

from bot.engine.rules import side_count
from bot.sentences import About
from bot.store.people import FORMER_PLAYER, Name
from bot.tables.table import Seat
from bot.ui.text import LEVELS, LONGEST_NAME, escaped, plain
from bot.ui.words import Words


class Names:
    """A table's seats, for one reader. `names[seat]` is ready for a message."""

    def __init__(self, say: Words, seats: Sequence[Seat], reader: int | None = None) -> None:
        self.say, self.reader, self.seats = say, reader, seats
        self.drawn = _unescaped(say, tuple((s.user_id, s.name, s.username) for s in seats))
        self.raw = [name.shown for name in self.drawn]

    def __getitem__(self, seat: int) -> str:
        return self.say("You") if seat == self.reader else escaped(self.raw[seat])

    def __len__(self) -> int:
        return len(self.raw)

    def together(self, seats: Iterable[int]) -> str:
        return as_partners(self.say, self.each(seats))

    def each(self, seats: Iterable[int]) -> list[str]:
        """These seats' names, with the reader first, because "You" can only begin a sentence."""
        return [self[seat] for seat in sorted(seats, key=lambda seat: seat != self.reader)]

    def side(self, side: int) -> str:
        return self.together(range(side, len(self.raw), side_count(len(self.raw))))

    def totals(self, scores: Sequence[int]) -> list[str]:
        return [f"{self.side(side)} **{total}**" for side, total in enumerate(scores)]

    def tell(self, fact: About, seat: int, **blanks: object) -> str:
        return self.say(fact.you if seat == self.reader else fact.they, name=self[seat], **blanks)


@lru_cache(maxsize=4096)
def _unescaped(say: Words, seats: tuple[tuple[int | None, str, str], ...]) -> tuple[Name, ...]:
    """The seats' names, with A to D added to duplicates. A number would run into the score."""
    people = iter(
        told_apart(say, [Name(name, username) for user, name, username in seats if user is not None])
    )
    names = [say("Computer") if user is None else next(people) for user, _, _ in seats]
    return tuple(
        Name(f"{name[:29]} {'ABCD'[names[:n].count(name)]}" if names.count(name) > 1 else name, seats[n][2])
        for n, name in enumerate(names)
    )


def as_partners(say: Words, names: Sequence[str]) -> str:
    return say("{first} & {second}", first=names[0], second=names[1]) if names[1:] else names[0]


def told_apart(say: Words, names: Sequence[Name]) -> list[str]:
    """Each name, with its username if it could be taken for another, for the reader or for a computer."""
    looks = [_look(name.shown) for name in names]

    def qualified(name: Name, look: str) -> str:
        if name == Name(FORMER_PLAYER):
            return say("Former player")
        if not (look.rstrip(digits) in _reserved(say) or (name.username and looks.count(look) > 1)):
            return name.shown
        suffix = f" (@{name.username[:16]})" if name.username else " (" + say("member") + ")"
        return name.shown[: LONGEST_NAME - len(suffix)] + suffix

    return [*map(qualified, names, looks)]


def in_a_list(say: Words, people: Mapping[int, Name]) -> dict[int, str]:
    """Unescaped names by id. If two are alike and have no username stored, each gets the end of its id."""
    names = told_apart(say, [*people.values()])
    return {
        user: f"{name[:26]} #{user % 10**4}" if names.count(name) > 1 and user > 0 else name
        for user, name in zip(people, names, strict=True)
    }


def alone(say: Words, name: Name) -> str:
    """One person's name, ready for a message that is about no table."""
    return escaped(told_apart(say, [name])[0])


@cache
def _reserved(say: Words) -> frozenset[str]:
    computers = (say("Computer") + kind for kind in ("", *"ABCD", *map(say, LEVELS.values())))
    return frozenset(map(_look, (say("You"), say("Former player"), *computers)))


def _look(name: str) -> str:
    folded = unicodedata.normalize("NFKC", plain(name)).casefold()
    return "".join(filter(str.isalnum, folded)) or folded
