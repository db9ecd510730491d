"""A challenge: choosing the friend, the invitation and the result."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.daily.store import Challenge, Side
from bot.features.deals.screens import AttemptView, ReviewDaily, ShowDeals, closing, done_screen
from bot.features.play.screens.games import Playable
from bot.sentences import Sentence
from bot.store.people import Name
from bot.ui.controls import Control
from bot.ui.names import alone, told_apart
from bot.ui.screen import People, Screen, Secret, note, row
from bot.ui.text import channel, dotted, escaped, lines, margin, moment, plain, small
from bot.ui.words import Words

CELL_WIDTH = 4


class AskWhom(Control, name="challenge", label=Sentence("Challenge a friend")):
    """Opens the menu from which a friend is chosen."""


class PlayChallenge(Control, name="challenge-play", label=Sentence("Play"), style=ButtonStyle.success):
    """Begins or resumes one's own side. For the friend, it accepts."""

    set: int


class ChallengeFriend(Control, name="challenge-whom"):
    """The menu from which a friend is chosen."""


class Decline(Control, name="challenge-decline", label=Sentence("Decline")):
    set: int


class WithdrawChallenge(Control, name="challenge-withdraw", label=Sentence("Withdraw")):
    set: int


def whom_screen(say: Words) -> Screen:
    return Screen.of(
        say(
            "Five fresh deals for two. You each play when you like within three days, "
            "and I post the result here."
        ),
        People(ChallengeFriend().custom_id, say("Choose a friend")),
    )


def challenged_screen(say: Words, set_id: int, friend: Name) -> Screen:
    return note(
        say(
            "I am posting your challenge to {name} here. You can play your deals now.",
            name=alone(say, friend),
        ),
        PlayChallenge(set_id).button(say),
        WithdrawChallenge(set_id).button(say),
    )


def invitation_screen(say: Words, challenge: Challenge) -> Screen:
    deals, friend = challenge.set, challenge.friend
    asked = say(
        "{friend}, {name} challenges you to five deals of All Fives, the same for you both.",
        friend=_mention(friend),
        name=alone(say, challenge.challenger.name),
    )
    if deals.closed:
        return note(lines(asked, say(_why_unplayed(challenge))), mentions=[friend.user_id])
    return note(
        lines(
            asked,
            say(
                Sentence("It is accepted. You each press Play when you like. Time runs out {when}.")
                if friend.attempt
                else Sentence("Press Play to accept. Time runs out {when}."),
                when=moment(deals.ends_at),
            ),
            small(say("Secret's SHA-256 {hash}", hash=deals.hash)),
        ),
        PlayChallenge(deals.id).button(say),
        *(
            kind(deals.id).button(say, disabled=friend.attempt is not None)
            for kind in (Decline, WithdrawChallenge)
        ),
        mentions=[friend.user_id],
    )


def result_screen(say: Words, challenge: Challenge) -> Screen:
    deals, sides = challenge.set, challenge.sides
    first, second = sorted(sides, key=lambda side: (side.total is None, -(side.total or 0)))
    if first.total == second.total:
        sentence = (
            Sentence("Neither {first} nor {second} finished their All Fives challenge.")
            if first.total is None
            else Sentence("{first} and {second} tied their All Fives challenge.")
        )
        verdict = say(sentence, first=_mention(first), second=_mention(second))
    else:
        sentence = (
            Sentence("{winner} won the All Fives challenge, which {loser} did not finish.")
            if second.total is None
            else Sentence("{winner} beat {loser} in their All Fives challenge.")
        )
        verdict = say(sentence, winner=_mention(first), loser=_mention(second))

    count = len(deals.deals)
    rows = [
        _row(side.attempt.scores if side.attempt else (), count, side.total, escaped(name))
        for side, name in zip(sides, told_apart(say, [side.name for side in sides]), strict=True)
    ]
    rows.append(_row([deal.par for deal in deals.deals], count, deals.par, say("Par")))
    return note(
        lines(verdict, *rows),
        ShowDeals(deals.id).button(say, say("See the deals")),
        mentions=[side.user_id for side in sides],
    )


def notification(say: Words, challenge: Challenge, reader: int) -> Screen | None:
    """Tells the challenger of a decline, or either person that time is running out."""
    own, other = challenge.seen_by(reader)
    deals, name = challenge.set, alone(say, other.name)
    if challenge.declined and own is challenge.challenger:
        return note(say("{name} declined your All Fives challenge, so it has no result.", name=name))
    if deals.closed or own.total is not None:
        return None
    return note(
        say(
            "Your All Fives challenge with {name} runs out {when}, and you have deals left to play.",
            name=name,
            when=moment(deals.ends_at),
        ),
        PlayChallenge(deals.id).button(say),
    )


def listing(say: Words, challenge: Challenge, reader: int) -> Playable:
    """A challenge's line and button in `/fives games`."""
    own, other = challenge.seen_by(reader)
    title, label = (say("Challenge: {name}", name=as_text(other.name.shown)) for as_text in (escaped, plain))
    invited = say("**You are invited**") if own is challenge.friend and not own.attempt else None
    line = dotted(f"- **{title}**", invited, closing(say, challenge.set))
    return Playable(line, label, PlayChallenge(challenge.set.id))


def side_done_screen(seen: AttemptView, challenge: Challenge | None) -> Secret:
    """The last screen of one side of a challenge."""
    say, deals, fate, withdraw = seen.names.say, seen.attempt.set, None, None
    if challenge and deals.closed:
        fate = None if challenge.friend.attempt else say(_why_unplayed(challenge))
    elif challenge:
        sentence = (
            Sentence("I post the result in {channel} when you have both finished, or {when}.")
            if challenge.friend.attempt
            else Sentence(
                "It has not been accepted yet. If it is, I post the result in {channel}. "
                "If it is declined, I tell you."
            )
        )
        fate = say(sentence, channel=channel(challenge.channel_id), when=moment(deals.ends_at))
        withdraw = None if challenge.friend.attempt else WithdrawChallenge(deals.id).button(say)
    return done_screen(seen, fate, row(ReviewDaily(seen.attempt.id).button(say), withdraw))


def _why_unplayed(challenge: Challenge) -> Sentence:
    return (
        Sentence("It was declined.")
        if challenge.declined
        else Sentence("It was withdrawn.")
        if challenge.withdrawn
        else Sentence("It was not accepted in time.")
    )


def _row(scores: Sequence[int], deals: int, total: int | None, name: str) -> str:
    """One person's scores, which line up with the others'. The name is last, where it can wrap."""
    cells = [*map(margin, scores), *"·" * (deals - len(scores))]
    aligned = "".join(cell.rjust(CELL_WIDTH) for cell in cells)
    summed = "·" if total is None else margin(total)
    return f"`{aligned}` **{summed}** {name}"


def _mention(side: Side) -> str:
    return f"<@{side.user_id}>"
