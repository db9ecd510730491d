"""The public facts of a table, and its clocks. No card and no secret is here."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.engine import Card, Rules, Suit
from bot.engine.trick import Trick
from bot.records.endings import Ending, Presence
from bot.sentences import Sentence
from bot.store.games import LobbyChange
from bot.store.results import Catches, Played, Result, Rivalry
from bot.store.uptime import DAY_SECONDS
from bot.tables.formats import Format, Kind, format_of
from bot.tables.place import Place

STRIKES = 2  # moves in a row made by the clock, after which a player is away
PAUSES_A_GAME = 3
UNTIMED_SECONDS = 7 * DAY_SECONDS  # how long a game with no clock waits for a move
IDLE_SECONDS = 90  # how long a table with a day or more to wait must be idle to give up its channel
DELIVERY_SECONDS = 120  # the longest that a clock waits for a first hand to arrive


class Clock(StrEnum):
    LIVE = "live"
    SLOW = "slow"

    @property
    def move(self) -> int:
        return 90 if self is Clock.LIVE else DAY_SECONDS

    @property
    def pause(self) -> int:
        return 15 * 60 if self is Clock.LIVE else 3 * DAY_SECONDS

    @property
    def lobby(self) -> int:
        return 15 * 60 if self is Clock.LIVE else DAY_SECONDS


class Changed(StrEnum):
    """What a `LobbyChange` says that someone did. The value is stored."""

    JOINED = "joined"
    LEFT = "left"
    ACCEPTED = "accepted"  # an invitation
    DECLINED = "declined"
    REMOVED = "removed"
    ASKED_AGAIN = "asked_again"  # They had accepted a rematch, and then its terms changed.


class Author(StrEnum):
    """Who made an entry in a game's log. The value is stored."""

    PERSON = "person"
    CLOCK = "clock"
    COMPUTER = "computer"
    AUTOMATIC = "automatic"


class Stage(Enum):
    LOBBY = auto()
    PLAYING = auto()
    OVER = auto()


class Catch(NamedTuple):
    """A trick that took scoring trumps from its taker's opponents."""

    trick: Trick
    trumps: Suit
    hand: int

    @property
    def seat(self) -> int:
        return self.trick.taker(self.trumps)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.trick.caught(self.trumps)

    @property
    def points(self) -> int:
        return sum(card.points(self.trumps) for card in self.cards)


class Remark(NamedTuple):
    """A fixed phrase that a player has said to the table. It is not stored."""

    seat: int
    phrase: Sentence


@dataclass(frozen=True, slots=True)
class Seat:
    user_id: int | None = None  # None for a computer
    name: str = ""
    invited: bool = False  # The seat is reserved for someone who has not yet accepted.
    presence: Presence = Presence.HERE
    strikes: int = 0  # turns in a row that the clock has played
    catches: Catches = Catches()  # noqa: RUF009 (a tuple)
    played: Played = Played.NO_MOVE  # A_HAND is set only as they leave: see `Table.played`
    username: str = ""
    active_at: float = 0.0  # when they last moved in person
    moved_by: Author = Author.PERSON  # who made its last move
    bid_by: Author = Author.PERSON  # who made its last bid
    last_seen: tuple[int, tuple[int, ...]] = (1, ())  # the hand and the totals when they last moved in person
    # The next three fields hold what has happened since the player last moved in person.
    new_catch: Catch | None = None  # of a ten or a five
    new_remark: Remark | None = None
    has_remarked: bool = False

    @property
    def attended(self) -> bool:
        """Whether a person makes this seat's moves."""
        return self.user_id is not None and self.presence is Presence.HERE


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    id: int = 0
    place: Place
    kind: Kind = Kind.RANKED
    host_id: int
    rules: Rules
    first_rules: Rules | None = None  # the lobby's original rules, set once the host changes the terms
    clock: Clock = Clock.LIVE
    level: str = "normal"
    rematch: bool = False  # True while a rematch has exactly its old players; starts when all accept
    rematch_of: int | None = None
    partners: bool = False  # If True, the lobby always has four seats, and computers fill the free ones.
    changes: tuple[LobbyChange, ...] = ()
    seats: tuple[Seat, ...]
    seed_hash: str = ""

    started: bool = False
    totals: tuple[tuple[int, ...], ...] = ()  # by side, at the start and after each hand
    best_catch: Catch | None = None
    finished_early: int = 0  # the number of the last hand that was finished early
    dull_hands: int = 0  # how many hands were settled before their first card
    moved_at: float = 0.0  # the time of the last move, whoever made it
    due_at: float | None = None
    remind_at: float | None = None  # None once the reminder is due
    reset_at: float = field(default=0.0, compare=False)  # when `due_at` was set; 0 after loading
    last_hand_at: float | None = None  # A hand that ends after this time ends the game.
    undelivered: frozenset[int] = frozenset()  # seats whose clocks wait for their first hand to arrive
    paused: bool = False
    pauses: int = 0
    pause_votes: frozenset[int] = frozenset()
    pause_calls: int = 0  # how often a request for a pause, or a pause, has begun or ended
    pause_asked_at: int | None = None  # a move number
    resumed_at: int | None = None  # a move number
    resumed_by: int | None = None  # a seat, or None if the pause ran out
    aborts: tuple[int, ...] = ()  # from `results.recent_aborts`, once someone has left or is about to

    ending: Ending | None = None
    result: Result | None = None
    rivalries: tuple[Rivalry, ...] = ()  # once it has a result
    revealed_seed: str | None = None

    @property
    def stage(self) -> Stage:
        if self.ending:
            return Stage.OVER
        return Stage.PLAYING if self.started else Stage.LOBBY

    @property
    def people(self) -> list[int]:
        return [seat.user_id for seat in self.seats if seat.user_id is not None]

    @property
    def computers(self) -> int:
        return len(self.seats) - len(self.people)

    @property
    def format(self) -> Format:
        is_person = tuple([seat.user_id is not None for seat in self.seats])
        return format_of(self.kind, self.place.is_dm, self.rules.target, is_person)

    @property
    def time_allowed(self) -> int:
        """The seconds that the table waits for its next change: a start, a move, or the end of a pause."""
        if not self.started:
            # A rematch starts by itself on the last yes, so it cannot wait until its players have gone.
            accepted = any(change.what == Changed.ACCEPTED for change in self.changes)
            invitation = self.rematch_of is None and (accepted or any(seat.invited for seat in self.seats))
            return DAY_SECONDS if invitation else self.clock.lobby
        if self.paused:
            return self.clock.pause
        return self.clock.move if self.format.timed else UNTIMED_SECONDS

    @property
    def presences(self) -> list[Presence]:
        return [Presence.COMPUTER if seat.user_id is None else seat.presence for seat in self.seats]

    @property
    def reminding(self) -> bool:
        """Whether the player to move has had long enough to be reminded."""
        return self.stage is Stage.PLAYING and not self.paused and bool(self.due_at) and not self.remind_at

    def seat_of(self, user_id: int | None) -> int | None:
        if user_id is None:
            return None
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def played(self, number: int) -> Played:
        """How much of the game a seat's person has taken part in.

        A first hand that ends before their first turn counts, unless only the clock has played for them.
        """
        seat = self.seats[number]
        took_part = seat.attended and (seat.played or not seat.strikes)
        return Played.A_HAND if took_part and len(self.totals) > 1 else seat.played

    def with_seat(self, number: int, seat: Seat) -> tuple[Seat, ...]:
        return (*self.seats[:number], seat, *self.seats[number + 1 :])
