"""The arithmetic of the skill rating: openskill's Plackett-Luce model, with its default settings."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 10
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


def rate(skills: Sequence[Skill], finishes: Sequence[Finish]) -> list[Skill]:
    """Each player's skill after a game. Partners are a team.

    Someone who walked off is rated as if their side had come last alone, whatever it went on to do, so
    that leaving is never better than losing.
    """
    sides = sorted({finish.side for finish in finishes})
    teams = [[n for n, finish in enumerate(finishes) if finish.side == side] for side in sides]
    places = [min(finishes[n].place for n in team) for team in teams]

    def rated(ranks: list[int]) -> dict[int, Skill]:
        before = [[_MODEL.rating(skills[n].mu, skills[n].sigma) for n in team] for team in teams]
        after = _MODEL.rate(before, ranks=list(map(float, ranks)))
        return {
            n: Skill(new.mu, new.sigma, skills[n].games + 1)
            for team, ratings in zip(teams, after, strict=True)
            for n, new in zip(team, ratings, strict=True)
        }

    result = rated(places)
    for n, finish in enumerate(finishes):
        if finish.walked_off:
            last_alone = [max(places) + 1 if n in t else p for t, p in zip(teams, places, strict=True)]
            result[n] = rated(last_alone)[n]
    return [result[n] for n in range(len(finishes))]
