"""A challenge: choosing the friend, the invitation and the result."""

from collections.abc import Sequence

from bot.store.challenges import Challenge, Side
from bot.store.people import Name
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import People, Screen, note
from bot.ui.layout.text import escaped, lines, margin, moment, small
from bot.ui.screens.daily import PlayChallenge, Unveil, why_unplayed
from bot.ui.screens.names import alone, told_apart
from bot.ui.words import Words
from bot.ui.words import daily as words

CELL_WIDTH = 4


class ChallengeFriend(Control, name="challenge-whom"):
    """A menu of people."""


class Decline(Control, name="challenge-decline", label="Decline"):
    set: int


class Withdraw(Control, name="challenge-withdraw", label="Withdraw"):
    set: int


def whom_screen(say: Words) -> Screen:
    return Screen.of(say(words.WHOM), People(ChallengeFriend().custom_id, say(words.CHOOSE_A_FRIEND)))


def challenged_screen(say: Words, set_id: int, friend: Name) -> Screen:
    return note(
        say(words.CHALLENGED, name=alone(say, friend)),
        PlayChallenge(set_id).button(say),
        Withdraw(set_id).button(say),
    )


def invitation_screen(say: Words, challenge: Challenge) -> Screen:
    deals, friend = challenge.set, challenge.friend
    asked = say(words.INVITATION, friend=_mention(friend), name=alone(say, challenge.challenger.name))
    if deals.closed:
        ended = say(why_unplayed(challenge))
        return note(lines(asked, ended), mentions=[friend.user_id])
    return note(
        lines(
            asked,
            say(words.ACCEPTED if friend.attempt else words.TO_ACCEPT, when=moment(deals.ends_at)),
            small(say(words.HASH, hash=deals.hash)),
        ),
        PlayChallenge(deals.id).button(say),
        *(kind(deals.id).button(say, disabled=friend.attempt is not None) for kind in (Decline, Withdraw)),
        mentions=[friend.user_id],
    )


def result_screen(say: Words, challenge: Challenge) -> Screen:
    deals, sides = challenge.set, challenge.sides
    first, second = sorted(sides, key=lambda side: (side.total is None, -(side.total or 0)))
    if first.total == second.total:
        sentence = words.NEITHER if first.total is None else words.TIED
        verdict = say(sentence, first=_mention(first), second=_mention(second))
    else:
        sentence = words.WON_UNOPPOSED if second.total is None else words.WON
        verdict = say(sentence, winner=_mention(first), loser=_mention(second))

    count = len(deals.deals)
    rows = [
        _row(side.attempt.scores if side.attempt else (), count, side.total, escaped(name))
        for side, name in zip(sides, told_apart(say, [side.name for side in sides]), strict=True)
    ]
    rows.append(_row([deal.par for deal in deals.deals], count, deals.par, say(words.PAR_LINE)))
    return note(
        lines(verdict, *rows),
        Unveil(deals.id).button(say, say(words.SEE_THE_DEALS)),
        mentions=[side.user_id for side in sides],
    )


def letter(say: Words, challenge: Challenge, reader: int) -> Screen | None:
    """Tells the challenger of a decline, or either person that time is running out."""
    own, other = sorted(challenge.sides, key=lambda side: side.user_id != reader)
    deals, name = challenge.set, alone(say, other.name)
    if challenge.declined and own is challenge.challenger:
        return note(say(words.THEY_DECLINED, name=name))
    if deals.closed or own.total is not None:
        return None
    return note(
        say(words.REMINDER, name=name, when=moment(deals.ends_at)), PlayChallenge(deals.id).button(say)
    )


def _row(scores: Sequence[int], deals: int, total: int | None, name: str) -> str:
    """One person's scores, which line up with the others'. The name is last, where it can wrap."""
    cells = [*map(margin, scores), *"·" * (deals - len(scores))]
    aligned, summed = (
        "".join(cell.rjust(CELL_WIDTH) for cell in cells),
        "·" if total is None else margin(total),
    )
    return f"`{aligned}` **{summed}** {name}"


def _mention(side: Side) -> str:
    return f"<@{side.user_id}>"
