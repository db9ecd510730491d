"""Finding an opponent, and the club's panel and monthly seasons. Each change is one transaction."""

from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial

from bot import hooks
from bot.engine import Rules
from bot.features.club import store
from bot.features.club.store import Seek, Seeker
from bot.scheduler import Scheduler, Step
from bot.sentences import Sentence
from bot.store import Connection, games, posts, servers
from bot.store.files import StoreError
from bot.store.servers import Club
from bot.tables import lobby
from bot.tables.formats import FORMATS
from bot.tables.live import LiveTable
from bot.tables.place import Place
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.tables.table import Clock, Table

FRESH_SECONDS = 120  # After waiting longer than this, an offer's owner must confirm before the game starts.
CONFIRM_SECONDS = {Clock.LIVE: 120, Clock.SLOW: 3600}
ROLE_SECONDS = 3600  # at least, between two mentions of the club's role
OFFER, QUESTION, MATCH = "seek", "confirm", "match"  # kinds of post
RAN_OUT, DESERTED = "seek ran out", "seek deserted"  # kinds of notification
PANEL, SEASON = "panel", "season"  # kinds of post
CLOSED = Sentence("That offer is no longer open. `/fives find` puts you on the list.")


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
    """Accept the oldest offer for this clock in one of the channels `seen`, or else post an offer.

    `full` is passed to `accept`. `waited` is the seconds that the person has waited already.
    """
    _require_free(db, who.user_id, clock)
    own = _own(db, guild_id, who)
    for seek in store.seeks_in(db, guild_id):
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
        store.delete_seek(db, own)
    club = servers.club(db, guild_id)
    role_id = club.role_id if now - club.role_called_at >= ROLE_SECONDS else None
    if role_id:
        servers.change_club(db, guild_id, role_called_at=now)
    since = now - waited
    seek = store.add_seek(
        db, Seek(0, guild_id, channel_id, clock, since, since + clock.lobby, role_id, False, who, None)
    )
    posts.add(db, OFFER, guild_id, seek.id, channel_id)
    return seek


def accept(
    db: Connection, guild_id: int, seek_id: int, who: Seeker, now: float, full: Collection[int]
) -> Seek:
    """Accept an offer. Its owner is asked first if they have waited long, or are in `full`: at their limit
    of tables, so that they must make room.
    """
    seek = store.get_seek(db, guild_id, seek_id)
    if seek is None or seek.taker or now >= seek.until or _busy(db, seek.owner.user_id, seek.clock):
        raise Refusal(CLOSED)
    if seek.owner.user_id == who.user_id:
        raise Refusal("That is your own offer. I will mention you when someone accepts it.")
    _require_free(db, who.user_id, seek.clock)
    if own := _own(db, guild_id, who):
        store.delete_seek(db, own)
    fresh = now - seek.since <= FRESH_SECONDS and seek.owner.user_id not in full
    if not fresh:
        posts.add(db, QUESTION, guild_id, seek.id, seek.channel_id)
    return store.take_seek(db, seek, who, now + CONFIRM_SECONDS[seek.clock], fresh)


def confirm(db: Connection, guild_id: int, seek_id: int, user_id: int) -> Seek:
    seek = _owned(db, guild_id, seek_id, user_id)
    if seek.taker is None:
        raise Refusal(CLOSED)
    return store.take_seek(db, seek, seek.taker, seek.until, True)


def stop_waiting(db: Connection, guild_id: int, seek_id: int, user_id: int, now: float) -> None:
    seek = _owned(db, guild_id, seek_id, user_id)
    if seek.agreed:
        raise Refusal(CLOSED)
    _close(db, seek, now)


def withdraw(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """Take someone out of the server's offers. The other person in one goes on waiting."""
    for seek in store.seeks_in(db, guild_id):
        if seek.owner.user_id == user_id:
            _close(db, seek, now)
        elif seek.taker and seek.taker.user_id == user_id:
            store.delete_seek(db, seek)
            posts.add(db, DESERTED, guild_id, seek.id, seek.channel_id, to=seek.owner.user_id)
            _wait_again(db, seek, seek.owner, now, waited=FRESH_SECONDS + 1)


class Matchmaker:
    """Gives each offer its next step: to run out, to be withdrawn, or to become a game."""

    def __init__(
        self, registry: Registry, scheduler: Scheduler, place_for: Callable[[Seek], Awaitable[Place]]
    ) -> None:
        self._registry, self._scheduler, self._place_for = registry, scheduler, place_for

    def table_changed(self, live: LiveTable) -> None:
        """When a game begins, recheck its players' waiting lists, to withdraw their live offers."""

        async def look() -> None:
            with suppress(StoreError):  # They are still taken off it before any match is made.
                for guild_id in await self._scheduler.database.read(store.servers_waiting, live.table.people):
                    self._scheduler.changed(guild_id)

        if live.table.started and not live.move_number:
            self._scheduler.tasks.start(look(), "Looking at the waiting lists")

    def steps(self, db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
        return (self._step(db, seek, now.timestamp()) for seek in store.seeks_in(db, guild_id))

    def _step(self, db: Connection, seek: Seek, now: float) -> Step:
        if playing := _now_playing(db, seek):
            return Step(f"playing:{seek.id}", 0, lambda db, _: withdraw(db, seek.guild_id, playing[0], now))
        if not seek.agreed:
            return Step(f"seek:{seek.id}", seek.until, partial(_run_out, seek, now))
        opening = partial(self._open, seek, servers.settings(db, seek.guild_id).rules)
        return Step(f"match:{seek.id}", 0, lambda db, opened: opened, opening)

    async def _open(self, seek: Seek, rules: Rules) -> bool:
        def link(db: Connection, game_id: int) -> None:
            if seek not in store.seeks_in(db, seek.guild_id) or _now_playing(db, seek, other_than=game_id):
                raise Refusal(CLOSED)
            store.delete_seek(db, seek)
            posts.add(db, MATCH, seek.guild_id, game_id, seek.channel_id)

        assert seek.taker is not None
        table = Table(
            place=await self._place_for(seek),
            host_id=seek.owner.user_id,
            rules=rules,
            clock=seek.clock,
            seats=(lobby.seat_for(*seek.owner), lobby.seat_for(*seek.taker)),
            started=True,
        )
        with suppress(Refusal):
            return bool(await self._registry.open(table, link))
        return False


def _run_out(seek: Seek, now: float, db: Connection, _: None) -> bool:
    if store.get_seek(db, seek.guild_id, seek.id) != seek:
        return False
    _close(db, seek, now)
    posts.add(db, RAN_OUT, seek.guild_id, seek.id, seek.channel_id, to=seek.owner.user_id)
    return True


def _close(db: Connection, seek: Seek, now: float) -> None:
    """End an offer. Anyone who had accepted it goes on the waiting list, timed from when they accepted."""
    store.delete_seek(db, seek)
    if seek.taker:
        _wait_again(db, seek, seek.taker, now, now - (seek.until - CONFIRM_SECONDS[seek.clock]))


def _wait_again(db: Connection, seek: Seek, who: Seeker, now: float, waited: float) -> None:
    if waited >= seek.clock.lobby:
        posts.add(db, RAN_OUT, seek.guild_id, seek.id, seek.channel_id, to=who.user_id)
    elif not _busy(db, who.user_id, seek.clock):
        find(db, seek.guild_id, seek.channel_id, who, seek.clock, now, [seek.channel_id], waited=waited)


def _busy(db: Connection, user_id: int, clock: Clock, other_than: int = 0) -> bool:
    """Whether a game at this clock would be the person's second live one."""
    timed_kinds = [kind for kind, format_ in FORMATS.items() if format_.timed]
    return clock == Clock.LIVE and games.in_live_game(db, user_id, timed_kinds, other_than)


def _require_free(db: Connection, user_id: int, clock: Clock) -> None:
    if _busy(db, user_id, clock):
        raise Refusal("You are in a live game already, which `/fives games` shows. Finish it first.")


def _now_playing(db: Connection, seek: Seek, other_than: int = 0) -> list[int]:
    """The people in an offer who have since begun a live game."""
    people = (who.user_id for who in (seek.owner, seek.taker) if who)
    return [user_id for user_id in people if _busy(db, user_id, seek.clock, other_than)]


def _own(db: Connection, guild_id: int, who: Seeker) -> Seek | None:
    """The person's own offer, if any. They are in at most one of a server's offers."""
    for seek in store.seeks_in(db, guild_id):
        if seek.taker and who.user_id in (seek.owner.user_id, seek.taker.user_id):
            raise Refusal("You have a match already, which is waiting for a yes.")
        if seek.owner.user_id == who.user_id:
            return seek
    return None


def _owned(db: Connection, guild_id: int, seek_id: int, user_id: int) -> Seek:
    seek = store.get_seek(db, guild_id, seek_id)
    if seek is None or seek.owner.user_id != user_id:
        raise Refusal(Sentence("That button is for the person who was waiting.") if seek else CLOSED)
    return seek


@hooks.before_erasing_person.add
def _withdraw_everywhere(db: Connection, user_id: int, now: float) -> None:
    """Withdraw a person who is being erased from every offer. Their would-be opponent goes on waiting."""
    for guild_id in store.servers_waiting(db, [user_id]):
        withdraw(db, guild_id, user_id, now)


def month_of(now: datetime) -> int:
    """The month as one number, counted from the year 0."""
    return now.year * 12 + now.month - 1


def open_club(db: Connection, guild_id: int, channel_id: int, role_id: int | None) -> None:
    """Make this the club's channel. A panel that is live there stays, as it may be pinned."""
    club = servers.club(db, guild_id)
    old = posts.find(db, PANEL, guild_id, club.panel)
    panel = club.panel + (not (old and old.kept and club.channel_id == channel_id))
    servers.change_club(db, guild_id, channel_id=channel_id, panel=panel, role_id=role_id or club.role_id)
    posts.add(db, PANEL, guild_id, panel, channel_id)


def season_steps(db: Connection, guild_id: int, now: datetime) -> Iterator[Step]:
    club = servers.club(db, guild_id)
    if club.month:
        year, month = divmod(club.month + 1, 12)
        at = datetime(year, month + 1, 1, tzinfo=now.tzinfo).timestamp()
        yield Step(f"season:{guild_id}:{club.month}", at, partial(_close_season, club, now))


def _close_season(club: Club, now: datetime, db: Connection, _: None) -> bool:
    if servers.club(db, club.guild_id) != club:
        return False
    season = servers.settings(db, club.guild_id).season
    servers.close_season(db, club.guild_id, season)
    servers.change_club(db, club.guild_id, month=max(month_of(now), (club.month or 0) + 1))
    if club.channel_id and store.podium(db, club.guild_id, season).places:
        posts.add(db, SEASON, club.guild_id, season, club.channel_id)
    return True


@hooks.exclusion_changing.add
def _redraw_podiums(db: Connection, guild_id: int, user_id: int, excluded: bool) -> None:
    posts.reopen_latest(db, SEASON, guild_id)
