"""Changes to a table before its game starts. Each gives a new table or raises Refusal."""

from dataclasses import replace
from typing import Any

from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from bot.records.endings import Ending
from bot.store.games import LobbyChange
from bot.store.people import Name
from bot.tables.formats import Kind
from bot.tables.place import Place
from bot.tables.refusal import Refusal, Why
from bot.tables.table import Changed, Seat, Stage, Table


def seat_for(user_id: int, name: Name, invited: bool = False) -> Seat:
    return Seat(user_id, name.shown, invited, username=name.username)


def require_open(table: Table) -> None:
    if table.stage is not Stage.LOBBY:
        raise Refusal(Why.GAME_OVER if table.ending else Why.ALREADY_STARTED)


def join(table: Table, user_id: int, name: Name) -> Table:
    seat = table.seat_of(user_id)
    if (Changed.REMOVED, user_id) in (change[:2] for change in table.changes):
        raise Refusal(Why.REMOVED)
    if seat is None:
        return _add(table, seat_for(user_id, name))
    if not table.seats[seat].invited:
        raise Refusal(Why.ALREADY_SEATED)
    table = replace(table, seats=table.with_seat(seat, seat_for(user_id, name)))
    if table.rematch_of is None:
        return _noted(table, Changed.ACCEPTED, table.seats[seat])
    return replace(table, started=table.rematch and ready(table))


def accept_rematch(table: Table, user_id: int, name: Name, again: Table) -> Table:
    """Join a rematch from the last game's result. Refuses if its terms differ from `again`, the offer."""
    if _terms(table) != _terms(again) or (table.rematch and _seating(table) != _seating(again)):
        raise Refusal(Why.TERMS_CHANGED, lobby=table)
    return join(table, user_id, name)


def asked_again(old: Table, new: Table, user_id: int) -> Table:
    """Return `new`, with the other players invited again if the change altered a rematch's terms.

    They may have said yes from their DMs, and the game starts by itself on the last yes.
    """
    reseated = new.rematch and _seating(new) != _seating(old)
    if new.rematch_of is None or not (reseated or _terms(new) != _terms(old)):
        return new
    accepted = [seat for seat in new.seats if not seat.invited and seat.user_id not in (None, user_id)]
    return replace(
        new,
        seats=tuple(replace(seat, invited=True) if seat in accepted else seat for seat in new.seats),
        changes=(*new.changes, *(LobbyChange(Changed.ASKED_AGAIN, s.user_id, s.name) for s in accepted)),
    )


def leave(table: Table, user_id: int) -> Table:
    """Give up a seat or decline an invitation. A host who leaves hands the lobby to the next person."""
    seat = table.seat_of(user_id)
    if seat is None:
        raise Refusal(Why.NOT_SEATED)
    table = _without(table, seat, Changed.DECLINED if table.seats[seat].invited else Changed.LEFT)
    hosts = [s.user_id for s in table.seats if s.user_id is not None and not s.invited]
    if not hosts:
        return replace(table, ending=Ending.CANCELLED)
    return table if table.host_id in hosts else replace(table, host_id=hosts[0])


def add_computer(table: Table, user_id: int) -> Table:
    _seat(table, user_id)
    if len(table.seats) == MAX_PLAYERS:
        raise Refusal(Why.TABLE_FULL)
    return _add(table, Seat())


def set_partners(table: Table, user_id: int, on: bool) -> Table:
    """The host makes it a table of four, or sends away the computers that filled it."""
    _require_host(table, user_id)
    if on == table.partners:
        return table
    return replace(table, partners=on, seats=(filled if on else _people)(table.seats), rematch=False)


def filled(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Four seats: the people in `seats`, then computers. Two people thus sit as opponents."""
    return (*_people(seats), *[Seat()] * MAX_PLAYERS)[:MAX_PLAYERS]


def _people(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple(seat for seat in seats if seat.user_id is not None)


def set_level(table: Table, user_id: int, level: str) -> Table:
    _seat(table, user_id)
    return replace(table, level=level)


def set_terms(table: Table, user_id: int, **terms: Any) -> Table:
    """The host changes the table's `rules`, `clock` or `kind`."""
    _require_host(table, user_id)
    return replace(table, first_rules=table.first_rules or table.rules, **terms)


def set_rules(table: Table, user_id: int, **fields: Any) -> Table:
    return set_terms(table, user_id, rules=replace(table.rules, **fields))


def remove(table: Table, user_id: int, unwanted: int | None) -> Table:
    """The host removes a person, or with None a computer."""
    _require_host(table, user_id)
    return _without(table, _other(table, user_id, unwanted), Changed.REMOVED)


def choose_partner(table: Table, user_id: int, partner: int | None) -> Table:
    """Seat a person, or with None a computer, opposite the chooser."""
    own = _seat(table, user_id)
    if len(table.seats) != MAX_PLAYERS:
        raise Refusal(Why.SEATS_CHANGED)
    seats, chosen, opposite = list(table.seats), _other(table, user_id, partner), (own + 2) % MAX_PLAYERS
    seats[chosen], seats[opposite] = seats[opposite], seats[chosen]
    return replace(table, seats=tuple(seats))


def start(table: Table, user_id: int) -> Table:
    _seat(table, user_id)
    if len(table.seats) < MIN_PLAYERS:
        raise Refusal(Why.TOO_FEW)
    if not ready(table):
        raise Refusal(Why.INVITATION_OPEN)
    return replace(table, started=True)


def cancel(table: Table, user_id: int) -> Table:
    _require_host(table, user_id)
    return replace(table, ending=Ending.CANCELLED)


def ready(table: Table) -> bool:
    return len(table.seats) >= MIN_PLAYERS and not any(seat.invited for seat in table.seats)


def rematch(old: Table, user_id: int) -> Table:
    """A lobby with an old game's seats and rules. The others are only invited, as a game sends them DMs."""
    if old.seat_of(user_id) is None:
        raise Refusal(Why.NOT_SEATED)
    erased = [seat for seat in old.seats if (seat.user_id or 0) < 0]
    seats = tuple(
        Seat(seat.user_id, seat.name, seat.user_id not in (None, user_id), username=seat.username)
        for seat in old.seats
        if seat not in erased
    )
    table = Table(
        place=Place.own(old.place.channel_id, old.place.guild_id, old.place.parent_id),
        host_id=user_id,
        rules=old.rules,
        clock=old.clock,
        level=old.level,
        kind=Kind.RANKED if old.format.in_tournament else old.kind,
        rematch=not erased,
        rematch_of=old.id,
        partners=old.partners and not erased,
        changes=tuple(LobbyChange(Changed.LEFT, seat.user_id, seat.name) for seat in erased),
        seats=seats,
    )
    return replace(table, started=table.rematch and ready(table))


def _terms(table: Table) -> tuple[object, ...]:
    return table.rules, table.clock, table.kind, table.level


def _seating(table: Table) -> list[int | None]:
    return [seat.user_id for seat in table.seats]


def _add(table: Table, seat: Seat) -> Table:
    free = _seating(table).index(None) if table.partners and table.computers else len(table.seats)
    if free == MAX_PLAYERS:
        raise Refusal(Why.TABLE_FULL)
    return _noted(replace(table, seats=table.with_seat(free, seat)), Changed.JOINED, seat)


def _without(table: Table, seat: int, how: Changed) -> Table:
    seats = table.seats[:seat] + table.seats[seat + 1 :]
    if table.partners:  # Reseat the others, so that no two become partners without choosing to.
        seats = filled(seats)
    return _noted(replace(table, seats=seats), how, table.seats[seat])


def _noted(table: Table, what: Changed, seat: Seat) -> Table:
    """Add to `table.changes`, keeping only each person's latest so that rejoining cannot grow it."""
    others = (change for change in table.changes if change.user_id != seat.user_id)
    return replace(table, changes=(*others, LobbyChange(what, seat.user_id, seat.name)), rematch=False)


def _seat(table: Table, user_id: int) -> int:
    seat = table.seat_of(user_id)
    if seat is None or table.seats[seat].invited:
        raise Refusal(Why.NOT_SEATED)
    return seat


def _other(table: Table, user_id: int, other: int | None) -> int:
    found = [n for n, seat in enumerate(table.seats) if seat.user_id == other != user_id]
    if not found:
        raise Refusal(Why.SEATS_CHANGED)
    return found[-1]


def _require_host(table: Table, user_id: int) -> None:
    if user_id != table.host_id:
        raise Refusal(Why.NOT_HOST)
