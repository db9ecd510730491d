"""Runs the Swiss tournaments: every step from the first pairing to the podium."""

import asyncio
import random
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from bot.ai import choose
from bot.engine import Game, Rules
from bot.engine.shuffle import SEED_BYTES
from bot.features.tournaments import entries, store, swiss
from bot.features.tournaments.store import Decision, Pairing, Status, Tournament
from bot.records.endings import Ending, Presence, first_placed
from bot.scheduler import Step
from bot.store import Connection, games, posts, uptime
from bot.store.results import Played
from bot.tables import lobby, saving
from bot.tables.formats import Kind
from bot.tables.place import Place
from bot.tables.refusal import Refusal, Why
from bot.tables.registry import Registry
from bot.tables.table import Seat, Table

BREAK_SECONDS = 60  # between rounds
LEVEL = "normal"  # of the computer entrants
ABSENT = "absent"  # a kind of post
STANDING = "standing"  # a kind of notification
REMINDERS = (3600, 300)  # seconds before the start
LEAST_NOTICE = timedelta(hours=3)  # of a round that is put off
ROUNDS_A_SUBJECT = 100  # The subject of an ABSENT post is the tournament's id times this, plus the round.
_WINNERS = {(0,): Decision.FIRST, (1,): Decision.SECOND, (0, 1): Decision.DRAW, (): Decision.NEITHER}
# A pairing not yet stored: its entrants, and the margin if they are computers, who need no table.
Drawn = tuple[int, int | None, int | None]


def round_seconds(target: int) -> int:
    """How long a round may take: 20 minutes for a game to 31."""
    return 60 * max(10, target * 2 // 3)


def next_round_at(tournament: Tournament) -> float | None:
    """When the next round begins. None until every game of this one has ended."""
    ends = [None if pairing.playing else pairing.ended_at for pairing in tournament.current]
    if None in ends:
        return None
    return max([tournament.plan.starts_at, *((end or 0) + BREAK_SECONDS for end in ends)])


class Director:
    """Lists a Swiss's steps. `place_for` opens the thread of a game."""

    def __init__(
        self, registry: Registry, place_for: Callable[[Tournament, Pairing], Awaitable[Place]]
    ) -> None:
        self._registry, self._place_for = registry, place_for

    def steps(self, tournament: Tournament, now: datetime) -> Iterator[Step]:
        starts_at = tournament.plan.starts_at
        for ahead in REMINDERS if tournament.awaits_start and not tournament.closed else ():
            due = starts_at - ahead
            if now.timestamp() < due + ahead / 2:  # Otherwise too late: a later notice replaces it.
                yield Step(f"remind:{starts_at}:{ahead}", due, partial(_remind, tournament, ahead))
        for pairing in tournament.current:
            game_id = pairing.game_id
            if game_id and pairing.playing and pairing.outcome:  # A moderator has named its result.
                closing = partial(_close_if_damaged, game_id)
                yield Step(f"stop:{pairing.id}", 0, closing, partial(self._stop, game_id))
            elif pairing.outcome or pairing.playing:
                continue
            elif game_id or not {*pairing.entrants} <= {*tournament.active}:
                yield Step(f"result:{pairing.id}:{game_id}", 0, partial(_settle, tournament, pairing, now))
            else:
                opening = partial(self._open, tournament, pairing, now)
                yield Step(f"table:{pairing.id}:{starts_at}", starts_at, lambda _, opened: opened, opening)
        if not tournament.closed and (at := next_round_at(tournament)) is not None:
            last = 0 < tournament.rounds == tournament.round
            if tournament.round and not last:
                yield Step(f"absent:{tournament.round}", 0, partial(_call_absent, tournament))
            if not last and now.timestamp() > at + entries.LATEST_START:
                yield Step(f"put off:{at}", 0, lambda db, _: _put_off(db, tournament, now))
                return
            draw = None if last else partial(asyncio.to_thread, _draw, tournament)
            advance = partial(_advance, tournament, now)
            yield Step(f"after:{tournament.round}", 0 if last else at, advance, draw)

    async def _open(self, tournament: Tournament, pairing: Pairing, now: datetime) -> bool:
        """Open a pairing's table. False if the tournament changed meanwhile."""
        players, rules = [tournament.entrants[n] for n in pairing.entrants], tournament.plan.rules

        def link(db: Connection, game_id: int) -> None:
            fresh = entries.get(db, tournament.plan.guild_id, tournament.id)
            changed = pairing not in fresh.pairings or any(fresh.entrants[p.id] != p for p in players)
            if fresh.closed or changed:
                raise Refusal(Why.STALE)
            store.set_game(db, pairing.id, game_id)
            store.change(db, tournament.id, put_off=False)

        table = Table(
            place=await self._place_for(tournament, pairing),
            kind=Kind.TOURNAMENT,
            host_id=next(player.user_id for player in players if player.user_id),
            rules=rules,
            level=LEVEL,
            seats=tuple(lobby.seat_for(p.user_id, p.name) if p.user_id else Seat() for p in players),
            started=True,
            last_hand_at=now.timestamp() + round_seconds(rules.target),
        )
        with suppress(Refusal):
            return bool(await self._registry.open(table, link))
        return False

    async def _stop(self, game_id: int) -> None:
        with suppress(Refusal):
            await (await self._registry.get(game_id)).end(Ending.MODERATOR)


def _close_if_damaged(game_id: int, db: Connection, _: None) -> None:
    """Close a game that could not be loaded. No table can end it, and it would hold up its round."""
    if game_id in games.open_ids(db):
        games.end(db, game_id, Ending.DAMAGED)


def _rounds(tournament: Tournament) -> int:
    return tournament.rounds or tournament.plan.rounds or swiss.rounds_for(len(tournament.active))


def _draw(tournament: Tournament) -> list[Drawn] | None:
    """Pair the next round, and play its games between computers. Empty or None if there can be no round."""
    if not tournament.round and not entries.can_start(tournament):
        return None
    rng, rules = random.Random(), tournament.plan.rules
    computers = {entrant.id for entrant in tournament.entrants.values() if entrant.user_id is None}
    later_rounds = _rounds(tournament) - tournament.round - 1
    pairs = swiss.pair(tournament.active, tournament.pairings, rng, later_rounds) or ()
    return [(a, b, _margin_between_computers(rules, rng) if {a, b} <= computers else None) for a, b in pairs]


def _margin_between_computers(rules: Rules, rng: random.Random) -> int:
    game = Game.new(2, seed=secrets.token_bytes(SEED_BYTES), rules=rules, dealer=0)
    while game.turn is not None:
        game = game.play(choose(game.view(game.turn), LEVEL, rng))
    return game.scores[0] - game.scores[1]


def _advance(tournament: Tournament, now: datetime, db: Connection, drawn: list[Drawn] | None) -> bool:
    """Begin the round that was drawn, or close the tournament if there is none."""
    if store.load(db, tournament.id) != tournament:
        return False
    store.change(db, tournament.id, length=_rounds(tournament) if drawn else tournament.round)
    if not drawn:
        entries.close(db, tournament, now, played=tournament.round > 0)
        return True
    for number, (first, second, margin) in enumerate(drawn, 1):
        pairing = store.add_pairing(db, tournament.id, tournament.round + 1, number, first, second)
        if second is None or margin is not None:
            outcome = Decision.SECOND if (margin or 0) < 0 else Decision.FIRST
            store.settle(db, pairing, outcome, margin or 0, now.timestamp())
        if second is None:
            entries.notify(db, tournament, STANDING, [tournament.entrants[first].user_id])
    return True


def _settle(tournament: Tournament, pairing: Pairing, now: datetime, db: Connection, _: None) -> None:
    """Store the result of a game that has ended, or of a pairing that someone left before it began."""
    found = saving.fetch(db, pairing.game_id) if pairing.game_id else None
    winners = tuple(seat for seat, entrant in enumerate(pairing.entrants) if entrant in tournament.active)
    margin, absent = 0, []
    if found and found[0].row.ending == Ending.DAMAGED:
        winners = ()
    elif found:
        state = saving.restored(*found)
        table, scores = state.table, state.game.scores
        if _deserted(table) and _play_again(db, tournament, pairing, table, now):
            return
        # A game that its one person walked out of has no result, but it is the computer's point.
        ending = Ending.CLAIMED if table.ending is Ending.ABANDONED else table.ending
        assert ending is not None
        winners = first_placed(ending, table.presences, scores)
        if len(winners) == 1 and scores[winners[0]] == max(scores):
            margin = scores[0] - scores[1]
        seats = zip(pairing.entrants, table.seats, strict=True)
        absent = [entrant for entrant, seat in seats if seat.presence.left and seat.played is Played.NO_MOVE]
    forfeit = bool(absent) or not found
    if not store.settle(db, pairing.id, _WINNERS[winners], margin * (not forfeit), now.timestamp(), forfeit):
        return
    fresh = entries.get(db, tournament.plan.guild_id, tournament.id)
    for entrant in {*absent} & {*fresh.active}:
        store.set_status(db, entrant, Status.ABSENT)
    if fresh.round < fresh.rounds:
        staying = {*pairing.entrants} & {*fresh.active} - {*absent}
        entries.notify(db, fresh, STANDING, (fresh.entrants[entrant].user_id for entrant in staying))


def _remind(tournament: Tournament, ahead: int, db: Connection, _: None) -> bool:
    plan, fresh = tournament.plan, entries.get(db, tournament.plan.guild_id, tournament.id)
    if fresh.closed or fresh.plan.starts_at != plan.starts_at:
        return False
    entries.notify(db, fresh, entries.REMINDER, fresh.people)
    if ahead == min(REMINDERS):
        posts.add(db, entries.LAST_CALL, plan.guild_id, tournament.id, plan.channel_id)
    return True


def _deserted(table: Table) -> bool:
    """Whether a game ended by timeout: it was abandoned, or forfeited by someone who never came."""
    never_came = any(seat.presence is Presence.AWAY and not seat.played for seat in table.seats)
    return table.ending is Ending.ABANDONED or never_came


def _play_again(
    db: Connection, tournament: Tournament, pairing: Pairing, table: Table, now: datetime
) -> bool:
    """Put off a deserted game that a long outage has just interrupted, if nobody has moved in it since."""
    fresh, seconds = entries.get(db, tournament.plan.guild_id, tournament.id), now.timestamp()
    lately = max(seconds - round_seconds(table.rules.target), *(seat.active_at for seat in table.seats))
    down = uptime.seconds_down(db, fresh.plan.starts_at, seconds)
    interrupted = fresh.put_off or down > entries.LATEST_START
    if fresh.closed or pairing not in fresh.pairings:
        return False
    if not (interrupted and uptime.seconds_down(db, lately, seconds)):
        return False
    store.set_game(db, pairing.id, None)
    if fresh.plan.starts_at <= seconds:
        _put_off(db, fresh, now)
    return True


def _put_off(db: Connection, tournament: Tournament, now: datetime) -> bool:
    """Move the start to the same hour on the next day, or for a weekly one not yet begun, the next week."""
    plan = tournament.plan
    if entries.get(db, plan.guild_id, tournament.id).plan != plan:
        return False
    weekly = plan.weekly and not tournament.round
    at = datetime.fromtimestamp(plan.starts_at, entries.zone_of(plan, now))
    while at < now + LEAST_NOTICE:
        at += timedelta(days=7 if weekly else 1)
    store.change(db, tournament.id, starts_at=at.timestamp(), put_off=tournament.round > 0)
    entries.notify(db, tournament, entries.MOVED, tournament.people)
    return True


def _call_absent(tournament: Tournament, db: Connection, _: None) -> None:
    """Queue the post that mentions whoever was absent from this round. If nobody was, it is not sent."""
    subject = tournament.id * ROUNDS_A_SUBJECT + tournament.round
    posts.add(db, ABSENT, tournament.plan.guild_id, subject, tournament.plan.channel_id)
