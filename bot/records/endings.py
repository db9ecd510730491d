"""How a game can end, and each side's place. Both live games and the record checker use this."""

from collections.abc import Sequence
from enum import StrEnum

from bot.engine.rules import side_of


class Presence(StrEnum):
    """Who is playing a seat."""

    HERE = "here"
    COMPUTER = "computer"  # from the start
    AWAY = "away"
    RESIGNED = "resigned"

    @property
    def left(self) -> bool:
        return self in (Presence.AWAY, Presence.RESIGNED)


class Ending(StrEnum):
    PLAYED = "played"
    RESIGNED = "resigned"
    CLAIMED = "claimed"  # by someone whose opponents had all left
    LAST_HAND = "last_hand"  # the game's format limits the number of hands
    # The rest leave no result.
    ABANDONED = "abandoned"
    MODERATOR = "moderator"
    CHANNEL_GONE = "channel_gone"
    RESTORED = "restored"  # It was open in a backup that the host went back to.
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    DAMAGED = "damaged"

    @property
    def counts(self) -> bool:
        return self in (Ending.PLAYED, Ending.RESIGNED, Ending.CLAIMED, Ending.LAST_HAND)


def sides(seats: Sequence[Presence], *kinds: Presence) -> set[int]:
    """The sides that have a seat of one of these kinds."""
    return {side_of(number, len(seats)) for number, seat in enumerate(seats) if seat in kinds}


def forced_ending(seats: Sequence[Presence], resigning: bool) -> Ending | None:
    """The ending that the seats force, when no person or only one side is left. Otherwise None."""
    if Presence.HERE not in seats:
        return Ending.RESIGNED if resigning else Ending.ABANDONED
    remaining = sides(seats, Presence.HERE, Presence.COMPUTER, Presence.AWAY)
    return Ending.RESIGNED if len(remaining) == 1 else None


def may_claim(seats: Sequence[Presence]) -> bool:
    """Whether a person may end the game and claim it, because all their opponents have left."""
    return Presence.HERE in seats and len(sides(seats, Presence.HERE, Presence.COMPUTER)) == 1


def places(among: set[int], scores: Sequence[int]) -> dict[int, int]:
    """Each side's place by its total. Equal totals share one."""
    return {side: 1 + sum(scores[other] > scores[side] for other in among) for side in sorted(among)}


def side_places(seats: Sequence[Presence], scores: Sequence[int]) -> dict[int, int]:
    """The place of each side that is still in the game."""
    there = sides(seats, Presence.HERE, Presence.COMPUTER)
    if Presence.HERE not in seats:  # A computer whose partner gave up the game cannot win it.
        there -= sides(seats, Presence.AWAY, Presence.RESIGNED)
    return places(there, scores)


def first_placed(ending: Ending, seats: Sequence[Presence], scores: Sequence[int]) -> tuple[int, ...]:
    """The seats that can be given the win. Nobody who left is among them."""
    found = side_places(seats, scores) if ending.counts else {}
    return tuple(
        n for n, seat in enumerate(seats) if not seat.left and found.get(side_of(n, len(seats))) == 1
    )
