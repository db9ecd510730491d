"""Finding an opponent. Each change is one transaction, so two people who accept at once make one game."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from datetime import datetime
from enum import Enum, auto
from functools import partial

from bot.club.due import Step
from bot.engine import Rules
from bot.store import Connection, clubs, posts, seeks, servers
from bot.store.seeks import Seek, Seeker
from bot.tables import lobby
from bot.tables.clock import Clock
from bot.tables.place import Place
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.tables.table import Table

FRESH_SECONDS = 120  # Someone who has waited longer may have wandered off.
CONFIRM_SECONDS = {Clock.LIVE: 120, Clock.SLOW: 3600}
ROLE_SECONDS = 3600
LINE, QUESTION, MATCH = "seek", "confirm", "match"  # kinds of post


class Missed(Enum):
    GONE = auto()
    OWN = auto()
    NOT_YOURS = auto()
    PROMISED = auto()  # to a match that is not yet settled


def find(
    db: Connection,
    guild_id: int,
    channel_id: int,
    who: Seeker,
    clock: Clock,
    now: float,
    seen: Collection[int],
    full: Collection[int] = (),
    waited: float = 0,
) -> Seek:
    """Take the longest wait for this clock in one of the channels `seen`, or begin to wait."""
    own = _own(db, guild_id, who)
    for seek in seeks.in_server(db, guild_id):
        if (
            seek != own
            and not seek.taker
            and seek.clock == clock
            and seek.channel_id in seen
            and now < seek.until
        ):
            return accept(db, guild_id, seek.id, who, now, full)
    if own and own.clock == clock:
        return own
    if own:
        seeks.delete(db, own)
    club = clubs.get(db, guild_id)
    role_id = club.role_id if now - club.role_called_at >= ROLE_SECONDS else None
    if role_id:
        clubs.change(db, guild_id, role_called_at=now)
    since = now - waited
    seek = seeks.add(
        db, Seek(0, guild_id, channel_id, clock, since, since + clock.lobby, role_id, False, who, None)
    )
    posts.add(db, LINE, guild_id, seek.id, channel_id)
    return seek


def accept(
    db: Connection, guild_id: int, seek_id: int, who: Seeker, now: float, full: Collection[int]
) -> Seek:
    """The waiters in `full` may sit at no more tables, so they are asked, and can make room first."""
    seek = seeks.get(db, guild_id, seek_id)
    if seek is None or seek.taker or now >= seek.until:
        raise Refusal(Missed.GONE)
    if seek.owner.user_id == who.user_id:
        raise Refusal(Missed.OWN)
    if own := _own(db, guild_id, who):
        seeks.delete(db, own)
    fresh = now - seek.since <= FRESH_SECONDS and seek.owner.user_id not in full
    if not fresh:
        posts.add(db, QUESTION, guild_id, seek.id, seek.channel_id)
    return seeks.take(db, seek, who, now + CONFIRM_SECONDS[Clock(seek.clock)], fresh)


def confirm(db: Connection, guild_id: int, seek_id: int, user_id: int) -> Seek:
    seek = _owned(db, guild_id, seek_id, user_id)
    if seek.taker is None:
        raise Refusal(Missed.GONE)
    return seeks.take(db, seek, seek.taker, seek.until, True)


def stop(db: Connection, guild_id: int, seek_id: int, user_id: int, now: float) -> None:
    seek = _owned(db, guild_id, seek_id, user_id)
    if seek.agreed:
        raise Refusal(Missed.GONE)
    _lapse(seek, now, db, None)


class Matchmaker:
    def __init__(self, registry: Registry, place_for: Callable[[Seek], Awaitable[Place]]) -> None:
        self._registry, self._place_for = registry, place_for

    def steps(self, db: Connection, now: datetime) -> list[Step]:
        return [self._step(db, seek, now.timestamp()) for seek in seeks.everywhere(db)]

    def _step(self, db: Connection, seek: Seek, now: float) -> Step:
        if not seek.agreed:
            return Step(f"seek:{seek.id}", seek.until, partial(_lapse, seek, now), guild_id=seek.guild_id)
        opening = partial(self._open, seek, servers.settings(db, seek.guild_id).rules)
        return Step(f"match:{seek.id}", 0, lambda db, opened: opened, opening, seek.guild_id)

    async def _open(self, seek: Seek, rules: Rules) -> bool:
        def link(db: Connection, game_id: int) -> None:
            if seeks.get(db, seek.guild_id, seek.id) != seek:
                raise Refusal(Missed.GONE)
            seeks.delete(db, seek)
            posts.add(db, MATCH, seek.guild_id, game_id, seek.channel_id)

        assert seek.taker is not None
        table = Table(
            place=await self._place_for(seek),
            host_id=seek.owner.user_id,
            rules=rules,
            clock=Clock(seek.clock),
            seats=(lobby.seat_for(*seek.owner), lobby.seat_for(*seek.taker)),
            started=True,
        )
        with suppress(Refusal):
            return bool(await self._registry.open(table, link))
        return False


def _lapse(seek: Seek, now: float, db: Connection, _: None) -> bool:
    """Whoever was waiting for a yes takes the place on the list, as from when they accepted."""
    if seeks.get(db, seek.guild_id, seek.id) != seek:
        return False
    seeks.delete(db, seek)
    clock = Clock(seek.clock)
    waited = now - (seek.until - CONFIRM_SECONDS[clock])
    if seek.taker and waited < clock.lobby:
        find(db, seek.guild_id, seek.channel_id, seek.taker, clock, now, [seek.channel_id], waited=waited)
    return True


def _own(db: Connection, guild_id: int, who: Seeker) -> Seek | None:
    """A person is in at most one of a server's seeks."""
    for seek in seeks.in_server(db, guild_id):
        if seek.taker and who.user_id in (seek.owner.user_id, seek.taker.user_id):
            raise Refusal(Missed.PROMISED)
        if seek.owner.user_id == who.user_id:
            return seek
    return None


def _owned(db: Connection, guild_id: int, seek_id: int, user_id: int) -> Seek:
    seek = seeks.get(db, guild_id, seek_id)
    if seek is None or seek.owner.user_id != user_id:
        raise Refusal(Missed.NOT_YOURS if seek else Missed.GONE)
    return seek
