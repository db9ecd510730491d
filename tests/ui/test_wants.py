"""What each of a game's messages should show, given its position and what has happened to them."""

from dataclasses import replace

import pytest

from bot.engine import Game, Rules
from bot.features.play.delivery.news import LOOKED_AWAY
from bot.features.play.delivery.wants import WATCHED_SECONDS, Position, Seen, aside_moment, slots, want
from bot.records.endings import Ending, Presence
from bot.store.messages import Posted
from bot.store.people import Notices, Preferences
from bot.tables.place import Place
from bot.tables.table import Seat, Table
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.model import CALL, TABLE, Known, Role, Slot
from bot.ui.reply import Token

NOW, ANN, BOB = 100_000.0, 11, 12
GAME = Game.new(players=2, seed=bytes(32), dealer=0)
FIRST_VIEW = GAME.view(None)
GAME = GAME.play(GAME.legal_moves()[0])  # Bob stands, and is to lead.
SEATS = (Seat(ANN, "Ann", active_at=NOW), Seat(BOB, "Bob", active_at=NOW))
ANNS, BOBS = Slot(Role.DM, 0), Slot(Role.DM, 1)
PRIVATE, NOTICE = Slot(Role.PRIVATE, 1), Slot(Role.NOTICE, 1)
POSTED, REFUSED = Posted(3, 7, posts=1), Known(Posted(refused=True))
LEAVE, TAKE_DOWN = "leave", "take down"


def aside(until):
    return Seen(asides={1: (until, aside_moment(position().table, 1))})


def position(bob=None, prefers=None, **facts):
    facts = {"place": Place.own(1, 2), "started": True, "moved_at": NOW, "totals": ((0, 0),), **facts}
    table = Table(host_id=ANN, rules=Rules(), seats=(SEATS[0], replace(SEATS[1], **bob or {})), **facts)
    hands = {ANN: GAME.view(0), BOB: GAME.view(1)}
    return Position(table, GAME.view(None), hands, {BOB: Preferences(**prefers or {})})


def with_token(expires_at):
    return Seen({PRIVATE: Known(POSTED, token=Token(7, expires_at, None, None))})


AWAY = {"active_at": NOW - LOOKED_AWAY}
# Each is wanted with an urgency, and is only edited, is sent if it must be, or notifies.
WANTS = {
    "the mover's hand": (BOBS, position(), Seen(), (Urgency.NOW, "send")),
    "a waiting hand": (ANNS, position(), Seen(), (Urgency.LATER, "send")),
    "a paused hand": (BOBS, position(paused=True), Seen(), (Urgency.LATER, "send")),
    "a hand after a restart": (BOBS, position(), Seen(restored_at=1), (Urgency.SOON, "send")),
    "and a move later": (BOBS, position(), Seen(restored_at=0), (Urgency.NOW, "send")),
    "a mover who looked away": (BOBS, position(AWAY), Seen(), (Urgency.NOW, "notify")),
    "and has come back": (BOBS, position(AWAY), Seen(touched={BOB: NOW}), (Urgency.NOW, "send")),
    "and wants no notices": (BOBS, position(AWAY, {"notices": Notices.NEVER}), Seen(), (Urgency.NOW, "send")),
    "and has been told": (
        BOBS,
        position(AWAY),
        Seen({BOBS: Known(POSTED._replace(occasion=2))}),
        (Urgency.NOW, "send"),
    ),
    "a closed DM": (BOBS, position(), Seen({BOBS: REFUSED}), (Urgency.NOW, "edit")),
    "DMs turned off": (BOBS, position(prefers={"dms": False}), Seen(), (Urgency.LATER, "edit")),
    "one who resigned": (BOBS, position({"presence": Presence.RESIGNED}), Seen(), (Urgency.LATER, "edit")),
    "one who was erased": (BOBS, position({"user_id": -1}), Seen(), LEAVE),
    "a private hand": (PRIVATE, position(), with_token(NOW + 1), (Urgency.LATER, "edit")),
    "a private hand out of reach": (PRIVATE, position(), with_token(NOW), LEAVE),
    "a watched table": (TABLE, position(), Seen(watched_at=NOW - 1), (Urgency.WATCHED, "send")),
    "an unwatched one": (TABLE, position(), Seen(watched_at=NOW - WATCHED_SECONDS), (Urgency.LATER, "send")),
    "its result": (TABLE, position(ending=Ending.MODERATOR), Seen(), (Urgency.WATCHED, "send")),
    "one that keeps being deleted": (
        TABLE,
        position(),
        Seen(deleted_too_often=True),
        (Urgency.LATER, "edit"),
    ),
    "one whose channel is gone": (TABLE, position(ending=Ending.CHANNEL_GONE), Seen(), LEAVE),
    "no table in a DM": (TABLE, position(place=Place.own(2)), Seen(), LEAVE),
    "no call where a DM tells": (CALL, position(AWAY), Seen(), TAKE_DOWN),
    "a call where none does": (CALL, position(AWAY, {"dms": False}), Seen(), (Urgency.NOW, "notify")),
    "a call to the first move, again once its thread is gone": (
        CALL,
        replace(position(prefers={"dms": False}, undelivered={1}), public=FIRST_VIEW),
        Seen({CALL: Known(Posted(posts=1))}),
        (Urgency.NOW, "notify"),
    ),
    "the notice of a closed DM": (NOTICE, position(), Seen({BOBS: REFUSED}), (Urgency.NOW, "notify")),
    "which is given once": (NOTICE, position(), Seen({BOBS: REFUSED, NOTICE: Known(POSTED)}), LEAVE),
    "an aside that stands": (Slot(Role.ASIDE, 1), position(), aside(until=1), LEAVE),
    "one that is spent": (Slot(Role.ASIDE, 1), position(), aside(until=0), TAKE_DOWN),
}


@pytest.mark.parametrize(("slot", "at", "seen", "expected"), WANTS.values(), ids=WANTS)
def test_what_is_wanted(slot, at, seen, expected):
    wanted = want(slot, at, seen, NOW)
    if wanted is None or wanted.screen is None:
        assert (LEAVE if wanted is None else TAKE_DOWN) == expected
    else:
        how = "notify" if wanted.occasion is not None else "send" if wanted.may_send else "edit"
        assert (wanted.urgency, how) == expected


@pytest.mark.parametrize(
    ("at", "seen", "expected"),
    [
        (position(started=False), Seen(), [TABLE, CALL]),
        (position(), Seen(), [ANNS, BOBS, TABLE, CALL]),
        (position({"user_id": None}), Seen(), [ANNS, TABLE, CALL]),
        (position(), Seen({BOBS: REFUSED, PRIVATE: Known()}), [ANNS, BOBS, TABLE, CALL, NOTICE, PRIVATE]),
    ],
)
def test_the_messages_that_a_game_has(at, seen, expected):
    assert slots(at, seen) == expected


@pytest.mark.parametrize(
    ("at", "pictured"),
    [
        (position(), [True, True, True]),
        (position(prefers={"pictures": False}), [True, False, False]),
        (replace(position(), may_attach=False), [False, True, False]),
        (replace(position(), hand_pictures=False, table_picture=False), [False, False, False]),
    ],
)
def test_a_picture_goes_only_where_it_is_wanted_and_allowed(at, pictured):
    assert [at.screen(slot).picture is not None for slot in (TABLE, BOBS, PRIVATE)] == pictured
