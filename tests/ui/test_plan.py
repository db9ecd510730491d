"""The one next request for a message, and what its outcome teaches."""

import pytest

from bot.store.messages import Posted
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.model import Action, Known, Outcome, Request, Role, Unanswered, Wait, Want
from bot.ui.delivery.plan import BACKOFF, GIVEN_UP, begun, failed, plan, succeeded
from bot.ui.reply import Failure, Token
from bot.ui.screen import Picture, Screen, note

TABLE, DM, CALL, PRIVATE, OLD = Role.TABLE, Role.DM, Role.CALL, Role.PRIVATE, Role.OLD
NOW, TICK = 100_000.0, 50.0
BEFORE, AFTER, PICTURED = note("before"), note("after"), Screen((Picture(bytes, None, "a table"),))
TOKEN, EXPIRED = Token(7, NOW + 1, None, None), Token(7, NOW, None, None)
WANT, DOWN = Want(AFTER), Want(None)
EDIT_ONLY, PUSH = Want(AFTER, may_send=False), Want(AFTER, Urgency.NOW, occasion=5, push="Your turn")
EDIT, SEND = Request(Action.EDIT, Urgency.LATER, AFTER), Request(Action.SEND, Urgency.LATER, AFTER)
DELETE, REMEMBER = Request(Action.DELETE, Urgency.SOON), Request(Action.REMEMBER)
BY_TOKEN, DELETE_BY_TOKEN = Request(Action.EDIT, None, AFTER, TOKEN), Request(Action.DELETE, token=TOKEN)
OPEN_DM = Request(Action.OPEN_DM)
HERE = Posted(channel_id=3, message_id=7, posts=1)
GONE = HERE._replace(message_id=None)
IN_DOUBT = Unanswered(BEFORE, None)
BUSY = (TICK - 1.5, TICK - 1, TICK - 0.5, TICK)


def at(posted=HERE, **facts):
    return Known(posted, **{"stored": posted, "shown": BEFORE, **facts})


def failing(count, want=WANT, **facts):
    return at(**{"failures": count, "failed_at": want, "retry_at": TICK + 9, **facts})


def cases(names, table):
    return pytest.mark.parametrize(names, table.values(), ids=table)


PLANS = {
    "nothing wanted": (TABLE, None, at(), None),
    "up to date": (TABLE, WANT, at(shown=AFTER), None),
    "out of date": (TABLE, WANT, at(), EDIT),
    "might show anything": (TABLE, WANT, at(shown=None), EDIT),
    "stored before all else": (TABLE, WANT, at(stored=GONE), REMEMBER),
    "stored though unwanted": (TABLE, None, at(stored=GONE), REMEMBER),
    "ephemeral is not stored": (PRIVATE, WANT, at(stored=GONE, token=TOKEN), BY_TOKEN),
    "an unanswered send is repeated": (
        TABLE,
        WANT,
        at(GONE, unanswered=IN_DOUBT),
        SEND._replace(content=BEFORE),
    ),
    "but not for a new occasion": (CALL, Want(AFTER, occasion=5), at(unanswered=IN_DOUBT), SEND),
    "given up": (TABLE, WANT, failing(GIVEN_UP), None),
    "backing off": (TABLE, WANT, failing(GIVEN_UP - 1), Wait(TICK + 9)),
    "backed off": (TABLE, WANT, failing(1, retry_at=TICK), EDIT),
    "a new want has new tries": (TABLE, WANT, failing(GIVEN_UP, Want(BEFORE)), EDIT),
    "unless blocked": (TABLE, WANT, failing(1, Want(BEFORE), blocked=True), Wait(TICK + 9)),
    "woken while blocked": (TABLE, WANT, failing(0, blocked=True), EDIT),
    "taken down": (CALL, DOWN, at(), DELETE),
    "already down": (CALL, DOWN, at(GONE), None),
    "taken down by token": (Role.ASIDE, DOWN, at(token=TOKEN), DELETE_BY_TOKEN),
    "an old message": (OLD, DOWN, at(), DELETE),
    "an old aside": (OLD, DOWN, at(token=TOKEN), DELETE_BY_TOKEN),
    "an old aside out of reach": (OLD, DOWN, at(token=EXPIRED), None),
    "by token": (TABLE, WANT, at(token=TOKEN), BY_TOKEN),
    "expired token": (TABLE, WANT, at(token=EXPIRED), EDIT),
    "ephemeral out of reach": (PRIVATE, WANT, at(token=EXPIRED), None),
    "token nearly busy": (TABLE, WANT, at(token=TOKEN, token_edits=BUSY[1:]), BY_TOKEN),
    "token busy": (TABLE, WANT, at(token=TOKEN, token_edits=BUSY), EDIT),
    "ephemeral waits for it": (PRIVATE, WANT, at(token=TOKEN, token_edits=BUSY), Wait(TICK + 0.5)),
    "token rested": (PRIVATE, WANT, at(token=TOKEN, token_edits=(TICK - 2, *BUSY[1:])), BY_TOKEN),
    "buried": (TABLE, WANT, at(shown=AFTER, to_replace=True), SEND),
    "lost": (TABLE, WANT, at(GONE), SEND),
    "lost and may not send": (TABLE, EDIT_ONLY, at(GONE), None),
    "the first is hurried": (TABLE, WANT, Known(), SEND._replace(urgency=Urgency.SOON)),
    "a DM needs a channel": (DM, WANT, Known(), OPEN_DM),
    "a new occasion": (DM, PUSH, at(shown=AFTER), Request(Action.SEND, Urgency.NOW, "Your turn")),
    "a new occasion, no push": (CALL, Want(AFTER, occasion=5), at(shown=AFTER), SEND),
    "a known occasion": (DM, PUSH, at(HERE._replace(occasion=5)), EDIT._replace(urgency=Urgency.NOW)),
    "a first hand with news notifies": (
        *(DM, Want(AFTER, occasion=0, push="Begun"), at(Posted(3))),
        Request(Action.SEND, Urgency.SOON, "Begun"),
    ),
    "its replacement does not": (DM, Want(AFTER, push="Begun"), at(GONE), SEND),
}


@cases(("role", "want", "known", "step"), PLANS)
def test_plan(role, want, known, step):
    assert plan(role, want, known, NOW, TICK) == step


BEGINNINGS = {
    "remember": (at(stored=GONE), REMEMBER, {"stored": HERE}),
    "send": (at(), SEND, {}),
    "delete": (at(), DELETE_BY_TOKEN, {}),
    "edit": (at(token_edits=(1,)), EDIT, {"shown": None}),
    "token": (at(token_edits=(1, 2, 3, 4)), BY_TOKEN, {"shown": None, "token_edits": (2, 3, 4, TICK)}),
}


@cases(("known", "made", "changes"), BEGINNINGS)
def test_begun(known, made, changes):
    assert begun(known, made, TICK) == known._replace(**changes)


def sent(shown=AFTER, occasion=None):
    return Known(Posted(3, 8, 2, occasion), HERE, shown=shown)


SUCCESSES = {
    "remember": (at(), WANT, REMEMBER, at()),
    "open a DM": (Known(), WANT, OPEN_DM, Known(Posted(8))),
    "edit": (failing(2, retry_at=0), WANT, EDIT, at(shown=AFTER)),
    "edit unblocks": (at(blocked=True), WANT, EDIT, at(shown=AFTER)),
    "buried meanwhile": (at(to_replace=True), WANT, EDIT, at(shown=AFTER, to_replace=True)),
    "delete": (at(token=TOKEN), DOWN, DELETE, at(GONE, stored=HERE)),
    "send starts afresh": (failing(2, token=TOKEN, blocked=True), WANT, SEND, sent()),
    "a push is not the hand": (at(), PUSH, SEND._replace(content="Your turn"), sent(None, 5)),
    "the occasion is kept": (at(HERE._replace(occasion=4), stored=HERE), WANT, SEND, sent(occasion=4)),
    "the doubt is over": (at(unanswered=Unanswered(AFTER, None)), WANT, SEND, sent()),
}


@cases(("known", "want", "made", "after"), SUCCESSES)
def test_succeeded(known, want, made, after):
    assert succeeded(known, want, made, 8) == after


def later(seconds, **changes):
    return {"retry_at": TICK + seconds, **changes}


def blocked(seconds, **changes):
    return later(seconds, blocked=True, **changes)


F, WITH_PICTURE = Failure, EDIT._replace(content=PICTURED)
REFUSED = {"posted": GONE._replace(refused=True)}
FAILURES = {
    "passing": (TABLE, at(), EDIT, F.PASSING, later(0.5)),
    "passing again": (TABLE, failing(2), EDIT, F.PASSING, later(15)),
    "of a new want": (TABLE, failing(5, DOWN), EDIT, F.PASSING, later(0.5, failures=1)),
    "the last try": (TABLE, failing(GIVEN_UP - 1), EDIT, F.PASSING, later(BACKOFF[-1])),
    "a send in doubt": (TABLE, at(), SEND, F.PASSING, later(0.5, unanswered=Unanswered(AFTER, None))),
    "a send rejected": (TABLE, at(unanswered=IN_DOUBT), SEND, F.REJECTED, later(0.5, unanswered=None)),
    "a token's picture": (PRIVATE, at(token=TOKEN), BY_TOKEN._replace(content=PICTURED), F.REJECTED, {}),
    "token kept": (TABLE, at(token=TOKEN), BY_TOKEN, F.PASSING, later(0.5)),
    "token dropped": (TABLE, at(token=TOKEN), BY_TOKEN, F.MESSAGE_GONE, {"token": None}),
    "an old aside's token": (
        *(OLD, at(token=TOKEN), DELETE_BY_TOKEN, F.TOKEN_DEAD),
        {"token": None, "posted": GONE},
    ),
    "message gone": (TABLE, at(token=EXPIRED), EDIT, F.MESSAGE_GONE, {"posted": GONE, "token": None}),
    "needs a new one": (TABLE, at(), EDIT, F.NEEDS_NEW_MESSAGE, {"to_replace": True}),
    "which was being sent": (TABLE, at(), SEND, F.NEEDS_NEW_MESSAGE, later(0.5)),
    "DM channel gone": (DM, at(), EDIT, F.CHANNEL_GONE, {"posted": GONE._replace(channel_id=None)}),
    "channel gone": (TABLE, at(), EDIT, F.CHANNEL_GONE, {"failures": GIVEN_UP}),
    "DMs closed": (DM, at(), SEND, F.DMS_CLOSED, REFUSED),
    "DM forbidden": (DM, at(), EDIT, F.FORBIDDEN, REFUSED),
    "may edit yet": (TABLE, at(to_replace=True), SEND, F.FORBIDDEN, {"to_replace": False}),
    "may do neither": (TABLE, failing(1, to_replace=True), SEND, F.FORBIDDEN, blocked(30)),
    "forbidden": (TABLE, at(), EDIT, F.FORBIDDEN, blocked(15)),
    "ever more seldom": (TABLE, failing(6, blocked=True), EDIT, F.FORBIDDEN, blocked(1800)),
    "no longer": (TABLE, at(blocked=True), EDIT, F.PASSING, later(0.5, blocked=False)),
    "picture blameless": (TABLE, at(), WITH_PICTURE, F.PASSING, later(0.5)),
    **{
        f"picture blamed for {failure.name}": (TABLE, at(), WITH_PICTURE, failure, {})
        for failure in (F.UPLOAD_REFUSED, F.TOO_LARGE, F.FORBIDDEN, F.REJECTED)
    },
}


@cases(("role", "known", "made", "failure", "changes"), FAILURES)
def test_failed(role, known, made, failure, changes):
    counted = known._replace(failures=known.failures + 1, failed_at=WANT, retry_at=0)
    assert failed(role, known, WANT, made, Outcome(0, failure), TICK) == counted._replace(**changes)


@pytest.mark.parametrize(("asked", "waited"), [(0.1, 0.5), (40, 40)])
def test_a_retry_waits_as_long_as_discord_asks(asked, waited):
    assert failed(TABLE, at(), WANT, EDIT, Outcome(0, F.PASSING, asked), TICK).retry_at == TICK + waited


def tries(role, want, known, answer):
    """Each request up to the fortieth, with when it was made and what was known, if all of them fail."""
    made, tick = [], 0
    while len(made) < 40 and (step := plan(role, want, known, NOW, tick)):
        if isinstance(step, Wait):
            tick = step.until
            continue
        known = begun(known, step, tick)
        if step != REMEMBER:
            made.append((step.action, tick, known))
            known = failed(role, known, want, step, Outcome(0, answer(step)), tick)
    return made


def test_a_forbidden_message_is_tried_slowly_and_then_given_up():
    made = tries(TABLE, WANT, at(), lambda _: F.FORBIDDEN)
    assert (len(made), made[1][1]) == (GIVEN_UP, 15)


@pytest.mark.parametrize(
    ("role", "want", "token", "failure"),
    [
        (OLD, DOWN, None, F.FORBIDDEN),
        (OLD, DOWN, None, F.NEEDS_NEW_MESSAGE),
        (CALL, DOWN, None, F.FORBIDDEN),
        (OLD, DOWN, TOKEN, F.PASSING),
    ],
)
def test_clearing_a_message_away_is_given_up_within_a_minute(role, want, token, failure):
    made = tries(role, want, at(token=token), lambda _: failure)
    assert [tick for _, tick, _ in made] == [0, 0.5, 6.5, 21.5, 51.5]


def test_a_table_in_a_locked_and_archived_thread_stays_blocked():
    """Each change of that condition redraws every hand."""
    answers = {Action.EDIT: F.NEEDS_NEW_MESSAGE, Action.SEND: F.FORBIDDEN}
    made = tries(TABLE, WANT, at(), lambda step: answers[step.action])
    assert all(known.blocked for _, _, known in made[2:])
    assert {action for action, _, _ in made[3:]} == {Action.SEND}
