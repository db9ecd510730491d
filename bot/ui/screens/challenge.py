"""A challenge: choosing the friend, the invitation and the result."""

from bot.store.challenges import Challenge, Side
from bot.store.people import Name
from bot.ui.controls import Control
from bot.ui.names import alone, told_apart
from bot.ui.screen import People, Screen, note
from bot.ui.screens.daily import PlayChallenge, Unveil
from bot.ui.text import columns, lines, margin, moment, plain, small
from bot.ui.words import Words
from bot.ui.words import daily as words

NAME_ROOM = 8


class ChallengeFriend(Control, name="challenge-whom"):
    """A menu of people."""


class Decline(Control, name="challenge-decline", label="Decline"):
    set: int


def whom_screen(say: Words) -> Screen:
    return Screen.of(say(words.WHOM), People(ChallengeFriend().custom_id, say(words.CHOOSE_A_FRIEND)))


def challenged_screen(say: Words, set_id: int, friend: Name) -> Screen:
    return note(say(words.CHALLENGED, name=alone(say, friend)), PlayChallenge(set_id).button(say))


def invitation_screen(say: Words, challenge: Challenge) -> Screen:
    deals, friend = challenge.set, challenge.friend
    asked = say(words.INVITATION, friend=_mention(friend), name=alone(say, challenge.challenger.name))
    if deals.closed:
        ended = say(words.DECLINED if challenge.declined else words.LAPSED)
        return note(lines(asked, ended), mentions=[friend.user_id])
    return note(
        lines(
            asked,
            say(words.ACCEPTED if friend.attempt else words.TO_ACCEPT, when=moment(deals.ends_at)),
            small(say(words.HASH, hash=deals.hash)),
        ),
        PlayChallenge(deals.id).button(say),
        Decline(deals.id).button(say, disabled=friend.attempt is not None),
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

    numbers = range(len(deals.deals))
    table = [["", *(str(n + 1) for n in numbers), say(words.TOTAL_ROW)]]
    for side, name in zip(sides, told_apart(say, [side.name for side in sides]), strict=True):
        scores = [*map(margin, side.attempt.scores if side.attempt else ()), *"·" * len(numbers)]
        total = "·" if side.total is None else margin(side.total)
        table.append([plain(name.replace("`", "'")[:NAME_ROOM]), *scores[: len(numbers)], total])
    table.append([say(words.PAR_LINE), *(margin(deal.par) for deal in deals.deals), margin(deals.par)])
    return note(
        lines(verdict, columns(zip(*table, strict=True))),
        Unveil(deals.id).button(say, say(words.SEE_THE_DEALS)),
        mentions=[side.user_id for side in sides],
    )


def _mention(side: Side) -> str:
    return f"<@{side.user_id}>"
