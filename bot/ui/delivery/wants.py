"""From a game as it stands to what each of its messages should show. Pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.engine import View
from bot.records.endings import Ending, Presence
from bot.store.messages import EVERYONE
from bot.store.people import Preferences
from bot.tables.clock import Clock
from bot.tables.table import Changed, Stage, Table
from bot.ui.audience import OnePerson
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.model import CALL, TABLE, Known, Role, Slot, Want
from bot.ui.screen import Screen
from bot.ui.screens import calls
from bot.ui.screens.hand import hand_screen, moved_down
from bot.ui.screens.table import table_screen
from bot.ui.words import ENGLISH, Words
from bot.ui.words import calls as words

GAME_OVER = -1  # an occasion; a lobby's are below it
UNKNOWN = Known()


@dataclass(frozen=True, slots=True)
class Position:
    """A game at one moment. Each screen is drawn when first wanted, and then kept."""

    table: Table
    public: View | None  # None in the lobby
    hands: Mapping[int, View] = field(default_factory=dict, repr=False)  # by person
    preferences: Mapping[int, Preferences] = field(default_factory=dict)
    may_attach: bool = True
    warning: str | None = None  # for the hands, while the table cannot be kept up to date
    say: Words = ENGLISH
    _screens: dict[Slot, Screen] = field(default_factory=dict, repr=False)

    @property
    def move(self) -> int:
        return self.public.move_number if self.public else 0

    @property
    def to_move(self) -> int | None:
        """The seat of the person whom the table is waiting for."""
        table, turn = self.table, self.public.turn if self.public else None
        waiting = table.stage is Stage.PLAYING and not table.paused
        return turn if waiting and turn is not None and table.seats[turn].attended else None

    @property
    def voided(self) -> bool:
        return self.table.result is not None and self.table.result.voided

    def user(self, seat: int) -> int:
        return self.table.seats[seat].user_id or 0

    def wants_dms(self, seat: int) -> bool:
        return self.preferences.get(self.user(seat), Preferences()).dms

    def screen(self, slot: Slot) -> Screen:
        if slot not in self._screens:
            self._screens[slot] = self._draw(slot)
        return self._screens[slot]

    def _draw(self, slot: Slot) -> Screen:
        if slot == TABLE:
            screen = table_screen(self.say, self.table, self.public)
            return screen if self.may_attach else screen.without_picture()
        reader = OnePerson(self.user(slot.key))
        hand = hand_screen(
            self.say, self.table, self.hands[reader.user_id], slot.role is Role.DM, self.warning
        )
        return hand.open_for(reader)


@dataclass(slots=True)
class Seen:
    """What has happened to a game's messages, as far as it bears on what is wanted."""

    messages: dict[Slot, Known] = field(default_factory=dict)
    called: dict[int, int] = field(default_factory=dict)  # seats told to open their hand, and at which move
    asides: dict[int, int] = field(default_factory=dict)  # by seat: the last move at which each may stay
    restored_at: int | None = None  # the move at which the bot was restarted
    hounded: bool = False  # the table keeps being deleted, and would only be deleted again

    def __getitem__(self, slot: Slot) -> Known:
        return self.messages.get(slot, UNKNOWN)


def slots(at: Position, seen: Seen) -> list[Slot]:
    """The messages that the game has, or should have."""
    seats = [n for n in range(len(at.table.seats)) if at.user(n) and at.table.started]
    notices = [Slot(Role.NOTICE, n) for n in seats if seen[Slot(Role.DM, n)].posted.refused]
    void = [Slot(Role.NOTICE)] * at.voided
    return [
        *dict.fromkeys([*(Slot(Role.DM, n) for n in seats), TABLE, CALL, *notices, *void, *seen.messages])
    ]


def want(slot: Slot, at: Position, seen: Seen, now: float) -> Want | None:
    """None leaves the message as it is."""
    known = seen[slot]
    match slot.role:
        case Role.OLD:
            return Want(None)
        case Role.OLD_PRIVATE:
            return Want(moved_down(at.say, at.table.id), may_send=False)
        case Role.ASIDE:
            spent = slot.key in seen.asides and (at.table.ending or at.move > seen.asides[slot.key])
            return Want(None) if spent else None
        case _ if slot.key != EVERYONE and at.user(slot.key) < 0:  # erased
            return None
        case Role.DM:
            return _dm(slot, at, seen, now)
        case Role.PRIVATE:
            return Want(at.screen(slot), may_send=False) if known.live_token(now) else None
        case _ if at.table.ending is Ending.CHANNEL_GONE:
            return None
        case Role.TABLE:
            return Want(at.screen(slot), may_send=not seen.hounded and not at.voided)
        case Role.CALL:
            return _lobby_call(at, known) if at.table.stage is Stage.LOBBY else _call(at, seen, now)
    if known.posted.posts:
        return None
    if slot.key == EVERYONE:
        return Want(calls.voided(at.say, at.table), Urgency.SOON)
    return None if at.table.ending else _mention(at, [slot.key], at.say(words.NO_DMS))


def _dm(slot: Slot, at: Position, seen: Seen, now: float) -> Want | None:
    table, seat, known = at.table, slot.key, seen[slot]
    if at.voided and known.posted.message_id is None:
        return None
    if not at.wants_dms(seat):
        return Want(
            at.screen(slot) if known.live_token(now) else calls.dms_off(at.say, table), may_send=False
        )
    may_send = not known.posted.refused and table.seats[seat].presence is not Presence.RESIGNED
    occasion, urgency, news = None, Urgency.LATER, words.BEGUN
    if table.ending is Ending.CHANNEL_GONE or (table.ending and table.format.clock is Clock.SLOW):
        unwatched = table.ending is Ending.CHANNEL_GONE or not known.live_token(now)
        occasion, news = GAME_OVER if unwatched else None, words.OVER
    elif (pause := _pause_news(at, seat)) and _pause_occasion(at) > (known.posted.occasion or 0):
        occasion, urgency, news = _news_occasion(at), Urgency.NOW, pause
    elif at.to_move == seat:
        if table.reminding:
            occasion, news = _turn_occasion(at), words.YOUR_TURN
        # After a restart every hand is redrawn, and that must not hold up the games that move.
        urgency = Urgency.SOON if seen.restored_at == at.move else Urgency.NOW
    push = calls.told(at.say, table, news.push)
    return Want(at.screen(slot), urgency, may_send, occasion if may_send else None, push)


def _call(at: Position, seen: Seen, now: float) -> Want | None:
    table, seat, last = at.table, at.to_move, seen[CALL].posted.occasion

    def takes_dms(seat: int) -> bool:
        return at.wants_dms(seat) and not seen[Slot(Role.DM, seat)].posted.refused

    untold = {n: news for n in range(len(table.seats)) if (news := _pause_news(at, n)) and not takes_dms(n)}
    if untold and _pause_occasion(at) > (last or 0):
        return _mention(
            at, list(untold), calls.told(at.say, table, untold[min(untold)].mention), _news_occasion(at)
        )
    if untold and last == _news_occasion(at):
        return None
    if seat is None or takes_dms(seat):
        return Want(None)
    if not table.reminding:
        if seen[Slot(Role.DM, seat)].posted.refused and not seen[Slot(Role.NOTICE, seat)].posted.posts:
            return Want(None)  # The notice is about to call them.
        watching = any(seen[Slot(role, seat)].live_token(now) for role in (Role.PRIVATE, Role.DM))
        if watching or seen.called.get(seat, at.move) != at.move:
            return Want(None)
    if last == _turn_occasion(at):
        return None
    return _mention(at, [seat], calls.told(at.say, table, words.YOUR_TURN.mention), _turn_occasion(at))


def _lobby_call(at: Position, known: Known) -> Want | None:
    declined = [change.name for change in at.table.changes if change.what == Changed.DECLINED]
    occasion = GAME_OVER - 1 - len(declined)
    if not declined and not any(seat.invited for seat in at.table.seats):
        return Want(None)
    if (known.posted.occasion or 0) <= occasion:
        return None
    call = calls.declined(at.say, at.table, declined[-1]) if declined else calls.invitation(at.say, at.table)
    return Want(call, Urgency.NOW, occasion=occasion)


def _mention(at: Position, seats: Sequence[int], text: str, occasion: int | None = None) -> Want:
    return Want(calls.mention(at.say, at.table, [*map(at.user, seats)], text), Urgency.NOW, occasion=occasion)


def _pause_news(at: Position, seat: int) -> words.News | None:
    """What this seat has yet to hear of a pause."""
    table = at.table
    if table.stage is not Stage.PLAYING or not table.seats[seat].attended:
        return None
    if table.pause_votes and seat not in table.pause_votes and table.pause_asked_at == at.move:
        return words.PAUSE_ASKED
    resumed = table.resumed_at == at.move and table.resumed_by != seat
    return words.RESUMED if resumed and at.to_move == seat else None


def _pause_occasion(at: Position) -> int:
    """Later occasions have higher numbers."""
    return 4 * (at.move + at.table.pause_calls)


def _news_occasion(at: Position) -> int:
    """News of a pause stands for a reminder that is already due, which would otherwise replace it."""
    return _turn_occasion(at) if at.table.reminding else _pause_occasion(at)


def _turn_occasion(at: Position) -> int:
    return _pause_occasion(at) + 1 + at.table.reminding
