"""The arithmetic of the skill rating: openskill's Plackett-Luce model, with its default settings."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 10
EVERY_SEAT = 0b1111
_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        """On the scale that chess players know: everyone starts at 1500."""
        return round(1500 + 40 * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Finish(NamedTuple):
    side: int
    place: int
    walked_off: bool
    rivals: int = EVERY_SEAT  # a bit for each seat that this player is rated against


def rate(skills: Sequence[Skill], finishes: Sequence[Finish]) -> list[Skill]:
    """Each seat's skill after a game. Partners are a team.

    A player is rated in a game of their own side and those of their rivals. Someone who walked off is
    rated as if their side had come last alone, whatever it went on to do, so that leaving is never better
    than losing.
    """
    teams = {f.side: [n for n, other in enumerate(finishes) if other.side == f.side] for f in finishes}
    places = {side: min(finishes[n].place for n in team) for side, team in teams.items()}

    @cache
    def rated(ranks: tuple[tuple[int, int], ...]) -> dict[int, Skill]:
        before = [[_MODEL.rating(skills[n].mu, skills[n].sigma) for n in teams[side]] for side, _ in ranks]
        after = _MODEL.rate(before, ranks=[float(rank) for _, rank in ranks])
        return {
            n: Skill(new.mu, new.sigma, skills[n].games + 1)
            for (side, _), ratings in zip(ranks, after, strict=True)
            for n, new in zip(teams[side], ratings, strict=True)
        }

    result = []
    for seat, finish in enumerate(finishes):
        ranks = {f.side: places[f.side] for n, f in enumerate(finishes) if finish.rivals >> n & 1}
        ranks[finish.side] = max(places.values()) + 1 if finish.walked_off else places[finish.side]
        result.append(rated(tuple(sorted(ranks.items())))[seat] if finish.rivals else skills[seat])
    return result
