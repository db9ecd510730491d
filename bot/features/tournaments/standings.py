"""A tournament's standings in either format, and what a moderator's change would do to them. Pure."""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bot.features.tournaments import swiss
from bot.features.tournaments.store import Decision, Status, Tournament
from bot.features.tournaments.swiss import Standing

PODIUM = 3


def table_of(tournament: Tournament) -> list[Standing]:
    """A tournament's standings. At the end, whoever did not play comes last, with 0 for a place.

    A removed entrant's results still count towards the others' figures, so that a removal can only move
    people up.
    """
    idle = {entrant for entrant in tournament.ranked if not tournament.entrants[entrant].played}
    if tournament.is_duplicate:
        placed = by_matchpoints(_compared(tournament), removed=tournament.entrants.keys() - tournament.ranked)
    else:
        placed = swiss.standings({*tournament.ranked} - idle, tournament.pairings)
    return placed + [line._replace(place=0) for line in swiss.standings(idle, tournament.pairings)]


def places(tournament: Tournament) -> dict[int, int]:
    """The places that count for a title or a season, by entrant. An entrant with no points has none."""
    return {line.entrant: line.place for line in table_of(tournament) if line.place and line.points}


def shares(tournament: Tournament, deal: int) -> dict[int, float]:
    """The percentage that each entrant of a closed duplicate scored on one deal."""
    compared = _compared(tournament)
    return dict(zip(compared, percentages([scores[deal] for scores in compared.values()]), strict=True))


def _compared(tournament: Tournament) -> dict[int, tuple[int | None, ...]]:
    """A duplicate's scores by entrant. Removed entrants are included only if two or more others played."""
    played = {each.id: each.scores for each in tournament.entrants.values() if each.played}
    left = played.keys() & tournament.ranked
    return played if len(left) > 1 else {entrant: played[entrant] for entrant in left}


def percentages(scores: Sequence[int | None]) -> list[float]:
    """One deal's matchpoints, as shares of the most: 2 for each entrant beaten, and 1 for each tie.

    A deal that was not played scores nothing, and is beaten by every one that was. The only
    entrant to have played scores the most.
    """
    made, others = sorted(score for score in scores if score is not None), len(scores) - 1

    def share(score: int) -> float:
        points = 2 * (len(scores) - len(made)) + bisect_left(made, score) + bisect_right(made, score) - 1
        return 50 * points / others if others else 100

    return [0 if score is None else share(score) for score in scores]


def by_matchpoints(
    scores: Mapping[int, Sequence[int | None]], removed: Collection[int] = ()
) -> list[Standing]:
    """A duplicate's standings, less the `removed`. `points` is the mean percentage. Ties share a place."""
    by_deal = [*map(percentages, zip(*scores.values(), strict=True))]
    means = {
        entrant: round(sum(deal[n] for deal in by_deal) / max(1, len(by_deal)), 6)
        for n, entrant in enumerate(scores)
        if entrant not in removed
    }
    best = sorted(means.values(), reverse=True)
    return sorted(
        Standing(best.index(mean) + 1, entrant, mean, 0, sum(filter(None, scores[entrant])))
        for entrant, mean in means.items()
    )


def if_ruled(tournament: Tournament, pairing_id: int, outcome: Decision) -> Tournament:
    ruled = (
        p._replace(outcome=outcome, margin=0, forfeit=False) if p.id == pairing_id else p
        for p in tournament.pairings
    )
    return replace(tournament, pairings=[*ruled])


def if_removed(tournament: Tournament, entrant: int) -> Tournament:
    """The tournament as it would be after a removal, to preview in the confirmation question."""
    if (pairing := tournament.pairing_of(entrant)) and not pairing.outcome:
        tournament = if_ruled(tournament, pairing.id, pairing.lost_by(entrant))
    removed = tournament.entrants[entrant]._replace(status=Status.REMOVED)
    return replace(tournament, entrants=tournament.entrants | {entrant: removed})


def leaders(tournament: Tournament, beside: Sequence[int]) -> list[Standing]:
    """The top three lines of the standings, then the lines of any other entrants in `beside`."""
    for pairing in tournament.current:
        if pairing.game_id and not (pairing.playing or pairing.outcome):  # just ended, as by a moderator
            tournament = if_ruled(tournament, pairing.id, Decision.NEITHER)
    return [line for n, line in enumerate(table_of(tournament)) if n < PODIUM or line.entrant in beside]


def stamp(tournament: Tournament, about: Sequence[int]) -> int:
    """A checksum of what a confirmation about these entrants shows, to detect an outdated answer."""
    # A game that has ended with no point for anyone reads the same as one that is still on.
    games = [(p.id, p.points) for p in tournament.current if {*p.entrants} & {*about}]
    shown = [line[:3] for line in leaders(tournament, about)]
    # The close follows the last game by a moment, in which `/fives-admin end` asks its question.
    last_ended = tournament.round == tournament.rounds and not any(p.playing for p in tournament.current)
    return zlib.crc32(repr((bool(tournament.closed) or last_ended, games, shown)).encode())
