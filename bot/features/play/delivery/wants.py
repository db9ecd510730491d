"""Pure functions that say what each of a game's messages should show now."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.engine import View
from bot.engine.settled import Settled
from bot.features.play.delivery.news import News, news_for
from bot.features.play.screens import table as screens
from bot.features.play.screens.hand import hand_screen
from bot.features.play.screens.table import table_screen
from bot.records.endings import Ending, Presence
from bot.store.messages import EVERYONE
from bot.store.people import Preferences
from bot.tables.table import Changed, Stage, Table
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.model import CALL, TABLE, UNKNOWN, Known, Role, Slot, Want
from bot.ui.delivery.plan import UNREACHABLE_AFTER
from bot.ui.languages import reads
from bot.ui.screen import OnePerson, Screen
from bot.ui.words import ENGLISH, Words

WATCHED_SECONDS = 60
GAME_OVER = 2**40  # the `Position.occasion` of an ended game, greater than any other


@dataclass(frozen=True, slots=True)
class Position:
    """A game at one moment. Each screen is drawn when first wanted, and then kept."""

    table: Table
    public: View | None  # None in the lobby
    hands: Mapping[int, View] = field(default_factory=dict, repr=False)  # by person
    preferences: Mapping[int, Preferences] = field(default_factory=dict)
    may_attach: bool = True  # whether the bot may attach files in the game's channel
    # The next two are False if Discord has refused a picture, or the bot is too busy to draw one.
    hand_pictures: bool = True
    table_picture: bool = True
    warning: Callable[[Words], str] | None = None  # shown on hands while the table cannot be updated
    say: Words = ENGLISH  # the server's language
    settled: Settled | None = field(default=None, repr=False)  # shown only to the person to move
    hands_below: Sequence[int] = ()  # the seats that play in the table's channel, with pictures
    _screens: dict[Slot, Screen] = field(default_factory=dict, repr=False)

    @property
    def move(self) -> int:
        return self.public.move_number if self.public else 0

    @property
    def occasion(self) -> int:
        """A number that grows with each event that may call for a notification."""
        return (
            GAME_OVER
            if self.table.ending
            else 2 * (self.move + self.table.pause_calls) + self.table.reminding
        )

    @property
    def voided(self) -> bool:
        return self.table.result is not None and self.table.result.voided

    def user(self, seat: int) -> int:
        return self.table.seats[seat].user_id or 0

    def preferences_of(self, seat: int) -> Preferences:
        return self.preferences.get(self.user(seat)) or Preferences()

    def wants_dms(self, seat: int) -> bool:
        return self.table.place.is_dm or self.preferences_of(seat).dms

    def screen(self, slot: Slot) -> Screen:
        if slot not in self._screens:
            self._screens[slot] = self._draw(slot)
        return self._screens[slot]

    def _draw(self, slot: Slot) -> Screen:
        # Of a table and a hand below it, only one is pictured: the hand in play, the table at the end.
        ended = self.table.ending is not None
        if slot == TABLE:
            remarks = all(each.remarks for each in self.preferences.values())
            pictured = self.may_attach and self.table_picture and (ended or not self.hands_below)
            return table_screen(self.say, self.table, self.public, pictured, remarks)
        reader, say = OnePerson(self.user(slot.key)), reads(self.preferences_of(slot.key))
        warning, preferences = self.warning(say) if self.warning else None, self.preferences_of(slot.key)
        view, in_dm = self.hands[reader.user_id], slot.role is Role.DM
        repeated = ended and slot.key in self.hands_below and self.table.place.has_table
        pictured = (
            self.hand_pictures and preferences.pictures and (in_dm or (self.may_attach and not repeated))
        )
        hand = hand_screen(say, self.table, view, in_dm, warning, pictured, self.settled, preferences)
        return hand.open_for(reader)


@dataclass(slots=True)
class Seen:
    """The state that `want` reads: a game's sent messages, and when people last used the game."""

    messages: dict[Slot, Known] = field(default_factory=dict)
    touched: dict[int, float] = field(default_factory=dict)  # when each person last asked for anything
    # By person: the last move at which their private note may stay, and `aside_moment` when it was sent.
    asides: dict[int, tuple[float, object]] = field(default_factory=dict)
    watched_at: float = 0.0  # when anyone last clicked or wrote in the game's channel
    restored_at: int | None = None  # the move number when the game was loaded from the database
    deleted_too_often: bool = False  # If True, a deleted table is not posted again.

    def __getitem__(self, slot: Slot) -> Known:
        return self.messages.get(slot, UNKNOWN)

    def is_watched(self, now: float) -> bool:
        return now - self.watched_at < WATCHED_SECONDS

    def unreachable(self, seat: int) -> bool:
        """Whether a seat's DMs are closed, or the first DM of its hand keeps failing."""
        dm = self[Slot(Role.DM, seat)]
        return dm.posted.refused or (not dm.posted.posts and dm.failures >= UNREACHABLE_AFTER)


def slots(at: Position, seen: Seen) -> list[Slot]:
    """The messages that the game has, or should have."""
    seats = [n for n in range(len(at.table.seats)) if at.user(n) and at.table.started]
    notices = [Slot(Role.NOTICE, n) for n in seats if seen.unreachable(n)]
    void = [Slot(Role.NOTICE)] * at.voided
    return [
        *dict.fromkeys([*(Slot(Role.DM, n) for n in seats), TABLE, CALL, *notices, *void, *seen.messages])
    ]


def want(slot: Slot, at: Position, seen: Seen, now: float) -> Want | None:
    """What one message should show. None leaves it as it is."""
    known = seen[slot]
    match slot.role:
        case Role.ASIDE:
            last_move, shown_at = seen.asides[slot.key]
            spent = at.move > last_move or aside_moment(at.table, slot.key) != shown_at
            return Want(None) if spent else None
        case _ if slot.key != EVERYONE and at.user(slot.key) < 0:  # The player has erased their data.
            return None
        case Role.DM:
            return _dm(slot, at, seen, now)
        case Role.PRIVATE:
            return Want(at.screen(slot), may_send=False) if known.live_token(now) else None
        case _ if at.table.ending is Ending.CHANNEL_GONE or at.table.place.is_dm:
            return None
        case Role.TABLE if at.table.place.is_guest and at.table.started:
            return Want(None)
        case Role.TABLE:
            # A result is urgent: it costs one edit a game, and players may be waiting to press Rematch.
            urgency = Urgency.WATCHED if seen.is_watched(now) or at.table.ending else Urgency.LATER
            return Want(at.screen(slot), urgency, may_send=not seen.deleted_too_often and not at.voided)
        case Role.CALL:
            return _lobby_call(at, known) if at.table.stage is Stage.LOBBY else _call(at, seen)
    if known.posted.posts:
        return None
    if slot.key == EVERYONE:
        return Want(screens.voided(at.say, at.table), Urgency.SOON)
    closed = at.say("I can't send you DMs, so play All Fives here: My hand shows your cards to you alone.")
    return None if at.table.ending else _mention(at, [slot.key], closed)


def aside_moment(table: Table, user_id: int) -> object:
    """A value that changes when the game starts or ends or the person moves, expiring their private note."""
    return table.started and (table.stage, table.seats[table.seat_of(user_id) or 0].active_at)


def reached(at: Position, seen: Seen, seat: int) -> bool:
    """Whether a seat's player has been sent their hand or, without DMs, a mention that leads to it."""
    dm = seen[Slot(Role.DM, seat)]
    if seen[Slot(Role.PRIVATE, seat)].posted.posts or seen[Slot(Role.NOTICE, seat)].posted.posts:
        return True
    return bool(dm.shown if at.wants_dms(seat) else seen[CALL].posted.posts)


def _dm(slot: Slot, at: Position, seen: Seen, now: float) -> Want | None:
    table, seat, known, say = at.table, slot.key, seen[slot], reads(at.preferences_of(slot.key))
    if at.voided:
        return Want(at.screen(slot), may_send=False) if known.posted.message_id else None
    if not at.wants_dms(seat):
        return Want(at.screen(slot) if known.live_token(now) else screens.dms_off(say, table), may_send=False)
    urgency = Urgency.LATER
    to_move = at.public and at.public.turn == seat and table.seats[seat].attended
    if (to_move and not table.paused and not table.ending) or seat in table.undelivered:
        # After a restart every hand is redrawn, and that must not hold up the games that move.
        # Nor may the edit that adds a deadline to a first hand delay the round's other first hands.
        only_the_clock = table.format.in_tournament and not at.move and seat not in table.undelivered
        urgency = Urgency.SOON if seen.restored_at == at.move or only_the_clock else Urgency.NOW
    if known.posted.refused or table.seats[seat].presence is Presence.RESIGNED:
        return Want(at.screen(slot), urgency, may_send=False)
    news = _news(say, at, seen, seat, known)
    if news is None:
        return Want(at.screen(slot), urgency)
    push = screens.push(say, table, news.text)
    return Want(at.screen(slot), min(urgency, Urgency.SOON), occasion=at.occasion, push=push)


def _call(at: Position, seen: Seen) -> Want | None:
    """The one mention that notifies the players who get no DMs. It is removed once it is out of date."""
    last, untold = seen[CALL].posted.occasion, {}
    for seat in range(len(at.table.seats)):
        refused, notice = seen.unreachable(seat), seen[Slot(Role.NOTICE, seat)].posted
        if at.user(seat) > 0 and (refused or not at.wants_dms(seat)):
            if refused and not at.table.ending and (not notice.posts or notice.occasion == at.occasion):
                continue  # The notice that their DMs are closed already mentions them.
            if news := _news(at.say, at, seen, seat, seen[CALL]):
                untold[seat] = news
    if not untold:
        return None if last in (at.occasion, GAME_OVER) else Want(None)
    first, *others = untold.values()
    text = (others and first.shared) or first.text
    return _mention(at, [*untold], screens.push(at.say, at.table, text))


def _news(say: Words, at: Position, seen: Seen, seat: int, known: Known) -> News | None:
    """The notification due to a seat, unless `known` has given it. Any hand tells of the game's start."""
    told = 0 if known.posted.message_id and known.posted.occasion is None else known.posted.occasion
    if at.voided or (told is not None and told >= at.occasion):
        return None
    touched_at = max(seen.touched.get(at.user(seat), 0.0), at.table.seats[seat].active_at)
    return news_for(say, at.table, at.public, seat, at.preferences_of(seat).notices, touched_at)


def _lobby_call(at: Position, known: Known) -> Want | None:
    """The mention of invited people, or of the host on an answer. Its `occasion` is below any in play."""
    table = at.table
    answers = [change for change in table.changes if change.what in (Changed.ACCEPTED, Changed.DECLINED)]
    if not answers and not any(seat.invited for seat in table.seats):
        return Want(None)
    if answers and answers[-1] is table.changes[-1]:
        whose = -2 - abs(answers[-1].user_id or 0) % 2**40
        call = screens.answered(at.say, table, answers[-1])
        return None if known.posted.occasion == whose else Want(call, Urgency.NOW, occasion=whose)
    asked_again = sum(change.what == Changed.ASKED_AGAIN for change in table.changes)
    if asked_again and table.changes[-1].what == Changed.ASKED_AGAIN:
        return Want(screens.invitation(at.say, table, again=True), Urgency.NOW, occasion=-1 - asked_again)
    invitation = Want(screens.invitation(at.say, table), Urgency.NOW, not known.posted.posts, occasion=-1)
    return None if answers else invitation


def _mention(at: Position, seats: Sequence[int], text: str) -> Want:
    screen = screens.mention(at.say, at.table, [*map(at.user, seats)], text)
    return Want(screen, Urgency.NOW, occasion=at.occasion)
