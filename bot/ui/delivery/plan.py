"""Pure functions that choose a message's next request, and that update what is known from its outcome."""

from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.model import Action, Known, Outcome, Request, Role, Unanswered, Wait, Want
from bot.ui.reply import Failure, Token
from bot.ui.screen import Screen

TOKEN_EDITS, TOKEN_SECONDS = 4, 2.0  # Discord allows a token about 5 edits in 2 seconds.
# Seconds before each further try. The first three fall within half a minute, and the last ones are for a
# slow game, in which nothing else may happen all day.
BACKOFF = (0.5, 6, 15, 30, 60, 120, 300, 600, 1800, 3600, 3 * 3600, 6 * 3600)
BLOCKED_STEPS = 2  # backoff steps skipped when a permission is missing, as Discord bans for many refusals
GIVEN_UP = len(BACKOFF) + 1  # failures
DELETE_TRIES = 5  # Few, since a message on its way out must not keep an ended game in memory.
UNREACHABLE_AFTER = 2  # failures to get a first DM through, after which its reader is called in the channel


def plan(role: Role, want: Want | None, known: Known, now: float, tick: float) -> Request | Wait | None:
    """The next request or wait, or None if there is nothing to do. `now` is the wall clock, and `tick` the
    loop's.
    """
    if _failures(known, want) >= GIVEN_UP:
        return None
    if _failures(known, want) and tick < known.retry_at:
        return Wait(known.retry_at)
    if role.stored and known.posted != known.stored:
        return Request(Action.REMEMBER)
    posted, token = known.posted, known.live_token(now)
    if want is None or (role.ephemeral and token is None):
        return None
    if want.screen is None:
        # An old message keeps its token only if it is ephemeral, so that nothing else reaches it.
        if posted.message_id is None or (role is Role.OLD and known.token and not token):
            return None
        return Request(Action.DELETE, token=token) if token else Request(Action.DELETE, Urgency.SOON)
    new_occasion = want.occasion not in (None, posted.occasion)
    if (
        new_occasion
        and want.push
        and token
        and len(known.token_edits) < TOKEN_EDITS
        and want.screen != known.shown
    ):
        # Edit by token first, which is free. The push waits for the budget, and a tap may make it needless.
        return Request(Action.EDIT, None, want.screen, token)
    if posted.message_id is not None and not known.to_replace and not new_occasion:
        if want.screen == known.shown:
            return None
        rested_at = known.token_edits[0] + TOKEN_SECONDS if len(known.token_edits) == TOKEN_EDITS else tick
        if token and rested_at <= tick:
            return Request(Action.EDIT, None, want.screen, token)
        if role.ephemeral:  # Other messages fall back to an edit without the token.
            return Wait(rested_at)
        return Request(Action.EDIT, want.urgency, want.screen)
    if not want.may_send:
        return None
    # A first message is hurried, unless it is one that nobody waits for.
    unhurried = posted.posts or want.urgency is Urgency.LAST
    urgency = want.urgency if unhurried else min(want.urgency, Urgency.SOON)
    if role is Role.DM and posted.channel_id is None:
        return Request(Action.OPEN_DM)
    if known.unanswered and known.unanswered.occasion == want.occasion:
        # Discord drops only an exact repeat. The next request edits the message up to date.
        return Request(Action.SEND, urgency, known.unanswered.content)
    # A push shows only plain content, so that is sent first, and the next request edits it into the hand.
    return Request(Action.SEND, urgency, want.push if want.push and new_occasion else want.screen)


def begun(known: Known, request: Request, tick: float) -> Known:
    """What is known while the request is on its way."""
    if request.action is Action.REMEMBER:
        return known._replace(stored=known.posted)
    if request.action is not Action.EDIT:
        return known
    edits = (*known.token_edits, tick)[-TOKEN_EDITS:] if request.token else known.token_edits
    return known._replace(shown=None, token_edits=edits)


def succeeded(known: Known, want: Want | None, request: Request, new_id: int) -> Known:
    shown = request.content if isinstance(request.content, Screen) else None
    match request.action:
        case Action.REMEMBER:
            return known
        case Action.OPEN_DM:
            return found_in(known, new_id)
        case Action.EDIT:
            return known._replace(shown=shown, blocked=False, failures=0, failed_at=None)
        case Action.DELETE:
            return lost(known)
    sent = moved_to(known, new_id, None, shown)
    occasion = known.posted.occasion if want is None or want.occasion is None else want.occasion
    return sent._replace(posted=sent.posted._replace(occasion=occasion))


def failed(
    role: Role, known: Known, want: Want | None, request: Request, outcome: Outcome, tick: float
) -> Known:
    """What is known after a request has failed. Every kind of failure is given up in the end."""
    failure, posted, count = outcome.failure, known.posted, _failures(known, want) + 1
    known = known._replace(failures=count, failed_at=want, retry_at=0.0)
    if request.action is Action.SEND and want:
        in_doubt = failure is Failure.PASSING
        known = known._replace(unanswered=Unanswered(request.content, want.occasion) if in_doubt else None)
    forbidden = failure in (Failure.FORBIDDEN, Failure.DMS_CLOSED)
    if request.token and blames_picture(request, outcome):
        return known
    if request.token and failure is not Failure.PASSING:
        # Drop the token. A request made without it will show what is wrong, if anything is.
        return lost(known) if role is Role.OLD else known._replace(token=None)
    if failure is Failure.MESSAGE_GONE:
        return lost(known)
    if failure is Failure.NEEDS_NEW_MESSAGE and request.action is Action.EDIT and want and want.may_send:
        return known._replace(to_replace=True)
    if failure is Failure.CHANNEL_GONE and role is Role.DM:
        return known._replace(posted=posted._replace(channel_id=None, message_id=None))
    if failure is Failure.CHANNEL_GONE:
        return known._replace(failures=GIVEN_UP)
    if forbidden and role is Role.DM:
        return known._replace(posted=posted._replace(message_id=None, refused=True))
    if forbidden and known.to_replace and count == 1:
        return known._replace(to_replace=False)  # A bot that may not post can still edit.
    if blames_picture(request, outcome):
        return known
    if request.action is not Action.DELETE:
        known = known._replace(blocked=forbidden)
    elif count >= DELETE_TRIES:
        return woken(lost(known))
    delay = BACKOFF[min(count + BLOCKED_STEPS * known.blocked, len(BACKOFF)) - 1]
    return known._replace(retry_at=tick + max(delay, outcome.retry_after))


def blames_picture(request: Request, outcome: Outcome) -> bool:
    """Whether the request is worth trying again without its picture."""
    suspect = (Failure.UPLOAD_REFUSED, Failure.TOO_LARGE, Failure.FORBIDDEN, Failure.REJECTED)
    has_picture = isinstance(request.content, Screen) and request.content.picture is not None
    return has_picture and outcome.failure in suspect


def moved_to(known: Known, message_id: int, token: Token | None, shown: Screen | None) -> Known:
    """What is known once another message holds the slot, or the same one has a new token."""
    posted = known.posted
    if message_id == posted.message_id:
        return known._replace(token=token, token_edits=(), shown=shown, failures=0, failed_at=None)
    posted = posted._replace(message_id=message_id, posts=posted.posts + 1)
    return Known(posted, known.stored, shown=shown, token=token)


def found_in(known: Known, channel_id: int) -> Known:
    if known.posted.channel_id == channel_id:
        return known
    return known._replace(posted=known.posted._replace(channel_id=channel_id))


def lost(known: Known) -> Known:
    return known._replace(posted=known.posted._replace(message_id=None), token=None)


def woken(known: Known) -> Known:
    """The message with its failures forgotten, as whatever was in the way may have gone."""
    return known._replace(failures=0, failed_at=None)


def _failures(known: Known, want: Want | None) -> int:
    """Count the failures so far. The count restarts for a new `Want`, unless the bot lacks permission."""
    stands = known.failures and (known.blocked or want == known.failed_at)
    return known.failures if stands else 0
