"""Finding an opponent. Each change is one transaction, so two people who accept at once make one game."""

from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import suppress
from datetime import datetime
from enum import Enum
from functools import partial

from bot.club.due import Step
from bot.engine import Rules
from bot.sentences import Sentence
from bot.store import Connection, clubs, games, posts, seeks, servers
from bot.store.seeks import Seek, Seeker
from bot.tables import lobby
from bot.tables.clock import Clock
from bot.tables.formats import FORMATS
from bot.tables.place import Place
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.tables.table import Table

FRESH_SECONDS = 120  # Someone who has waited longer may have wandered off.
CONFIRM_SECONDS = {Clock.LIVE: 120, Clock.SLOW: 3600}
ROLE_SECONDS = 3600
LINE, QUESTION, MATCH = "seek", "confirm", "match"  # kinds of post
RAN_OUT, DESERTED = "seek ran out", "seek deserted"  # kinds of letter


class Missed(Enum):
    GONE = Sentence("That offer is no longer open. `/fives find` puts you on the list.")
    OWN = Sentence("That is your own offer. I will mention you when someone accepts it.")
    NOT_YOURS = Sentence("That button is for the person who was waiting.")
    PROMISED = Sentence("You have a match already, which is waiting for a yes.")
    PLAYING = Sentence("You are in a live game already, which `/fives games` shows. Finish it first.")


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
    _require_free(db, who.user_id, clock)
    own = _own(db, guild_id, who)
    for seek in seeks.in_server(db, guild_id):
        if (
            seek != own
            and not seek.taker
            and seek.clock == clock
            and seek.channel_id in seen
            and now < seek.until
            and not _busy(db, seek.owner.user_id, clock)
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
    """Take an offer. A waiter in `full` may sit at no more tables, so is asked, and can make room first."""
    seek = seeks.get(db, guild_id, seek_id)
    if seek is None or seek.taker or now >= seek.until or _busy(db, seek.owner.user_id, seek.clock):
        raise Refusal(Missed.GONE)
    if seek.owner.user_id == who.user_id:
        raise Refusal(Missed.OWN)
    _require_free(db, who.user_id, seek.clock)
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
    _close(db, seek, now)


def withdraw(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """Take someone out of the server's seeks. The other person in one goes on waiting."""
    for seek in seeks.in_server(db, guild_id):
        if seek.owner.user_id == user_id:
            _close(db, seek, now)
        elif seek.taker and seek.taker.user_id == user_id:
            seeks.delete(db, seek)
            posts.add(db, DESERTED, guild_id, seek.id, seek.channel_id, to=seek.owner.user_id)
            _wait_again(db, seek, seek.owner, now, waited=FRESH_SECONDS + 1)


class Matchmaker:
    def __init__(self, registry: Registry, place_for: Callable[[Seek], Awaitable[Place]]) -> None:
        self._registry, self._place_for = registry, place_for

    def steps(self, db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
        for seek in seeks.in_server(db, guild_id):
            yield self._step(db, seek, now.timestamp())

    def _step(self, db: Connection, seek: Seek, now: float) -> Step:
        if playing := _now_playing(db, seek):
            return Step(f"playing:{seek.id}", 0, lambda db, _: withdraw(db, seek.guild_id, playing[0], now))
        if not seek.agreed:
            return Step(f"seek:{seek.id}", seek.until, partial(_run_out, seek, now))
        opening = partial(self._open, seek, servers.settings(db, seek.guild_id).rules)
        return Step(f"match:{seek.id}", 0, lambda db, opened: opened, opening)

    async def _open(self, seek: Seek, rules: Rules) -> bool:
        def link(db: Connection, game_id: int) -> None:
            if seeks.get(db, seek.guild_id, seek.id) != seek or _now_playing(db, seek, other_than=game_id):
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


def _run_out(seek: Seek, now: float, db: Connection, _: None) -> bool:
    if seeks.get(db, seek.guild_id, seek.id) != seek:
        return False
    _close(db, seek, now)
    posts.add(db, RAN_OUT, seek.guild_id, seek.id, seek.channel_id, to=seek.owner.user_id)
    return True


def _close(db: Connection, seek: Seek, now: float) -> None:
    """End an offer. Whoever was waiting for a yes takes its place on the list, as from when they accepted."""
    seeks.delete(db, seek)
    if seek.taker:
        _wait_again(db, seek, seek.taker, now, now - (seek.until - CONFIRM_SECONDS[Clock(seek.clock)]))


def _wait_again(db: Connection, seek: Seek, who: Seeker, now: float, waited: float) -> None:
    clock = Clock(seek.clock)
    if waited >= clock.lobby:
        posts.add(db, RAN_OUT, seek.guild_id, seek.id, seek.channel_id, to=who.user_id)
    elif not _busy(db, who.user_id, clock):
        find(db, seek.guild_id, seek.channel_id, who, clock, now, [seek.channel_id], waited=waited)


def _busy(db: Connection, user_id: int, clock: str, other_than: int = 0) -> bool:
    """Whether a game at this clock would be the person's second live one."""
    timed_kinds = [kind for kind, format_ in FORMATS.items() if format_.timed]
    return Clock(clock) is Clock.LIVE and games.in_live_game(db, user_id, timed_kinds, other_than)


def _require_free(db: Connection, user_id: int, clock: str) -> None:
    if _busy(db, user_id, clock):
        raise Refusal(Missed.PLAYING)


def _now_playing(db: Connection, seek: Seek, other_than: int = 0) -> list[int]:
    """The people in a seek who have since begun a live game."""
    people = (who.user_id for who in (seek.owner, seek.taker) if who)
    return [user_id for user_id in people if _busy(db, user_id, seek.clock, other_than)]


def _own(db: Connection, guild_id: int, who: Seeker) -> Seek | None:
    """The person's own offer, if any. They are in at most one of a server's seeks."""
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
