"""A challenge: choosing the friend, the invitation and the result."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.daily import rules, store
from bot.features.daily.store import Challenge
from bot.features.deals.screens import AttemptView, ReviewAttempt, ShowDeals, closing, done_screen
from bot.features.play.screens.games import Playable
from bot.sentences import Sentence
from bot.store import Connection
from bot.store.people import Name
from bot.store.posts import Post
from bot.ui.controls import Control
from bot.ui.delivery.posts import GONE, Draft, draws
from bot.ui.names import alone, told_apart
from bot.ui.screen import People, Screen, Secret, note, row
from bot.ui.text import channel, dotted, escaped, lines, margin, moment, plain, small
from bot.ui.words import Words

CELL_WIDTH = 4
NOT_ACCEPTED = Sentence(
    "It has not been accepted yet. If it is, I post the result in {channel}. If it is declined, I tell you."
)


class AskWhom(Control, name="challenge", label=Sentence("Challenge a friend")):
    """Opens the menu from which a friend is chosen."""


class PlayChallenge(Control, name="challenge-play", label=Sentence("Play"), style=ButtonStyle.success):
    """Begins or resumes the caller's attempt. Pressed by the friend, it also accepts the challenge."""

    set: int


class ChallengeFriend(Control, name="challenge-whom"):
    """The menu from which a friend is chosen."""


class Decline(Control, name="challenge-decline", label=Sentence("Decline")):
    set: int


class Withdraw(Control, name="challenge-withdraw", label=Sentence("Withdraw")):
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
        Withdraw(set_id).button(say),
    )


@draws(rules.INVITATION)
def _draw_invitation(say: Words, db: Connection, post: Post) -> Draft:
    """Draw a challenge's invitation. It is deleted once there is a result, or if either person is erased."""
    challenge = store.find_challenge(db, post.subject)
    if challenge is None or (challenge.set.closed and challenge.friend.attempt):
        return GONE
    deals, friend = challenge.set, challenge.friend
    asked = say(
        "{friend}, {name} challenges you to five deals of All Fives, the same for you both.",
        friend=f"<@{friend.user_id}>",
        name=alone(say, challenge.challenger.name),
    )
    if deals.closed:
        return Draft(note(lines(asked, say(_why_unplayed(challenge))), mentions=[friend.user_id]))
    how = Sentence("Press Play to accept. Time runs out {when}.")
    if accepted := friend.attempt is not None:
        how = Sentence("It is accepted. You each press Play when you like. Time runs out {when}.")
    screen = note(
        lines(
            asked,
            say(how, when=moment(deals.ends_at)),
            small(say("Secret's SHA-256 {hash}", hash=deals.hash)),
        ),
        PlayChallenge(deals.id).button(say),
        *(kind(deals.id).button(say, disabled=accepted) for kind in (Decline, Withdraw)),
        mentions=[friend.user_id],
    )
    return Draft(screen, final=False)


@draws(rules.RESULT)
def _draw_result(say: Words, db: Connection, post: Post) -> Draft:
    if (challenge := store.find_challenge(db, post.subject)) is None:
        return GONE
    deals, sides = challenge.set, challenge.sides
    first, second = sorted(sides, key=lambda side: (side.total is None, -(side.total or 0)))
    if first.total is None:
        sentence = Sentence("Neither {first} nor {second} finished their All Fives challenge.")
    elif second.total is None:
        sentence = Sentence("{winner} won the All Fives challenge, which {loser} did not finish.")
    elif first.total == second.total:
        sentence = Sentence("{first} and {second} tied their All Fives challenge.")
    else:
        sentence = Sentence("{winner} beat {loser} in their All Fives challenge.")
    one, other, count = f"<@{first.user_id}>", f"<@{second.user_id}>", len(deals.deals)
    told = [say(sentence, first=one, second=other, winner=one, loser=other)]
    for side, name in zip(sides, told_apart(say, [side.name for side in sides]), strict=True):
        told.append(_row(side.attempt.scores if side.attempt else (), count, side.total, escaped(name)))
    told.append(_row([deal.par for deal in deals.deals], count, deals.par, say("Par")))
    see = ShowDeals(deals.id).button(say, say("See the deals"))
    return Draft(note(lines(*told), see, mentions=[side.user_id for side in sides]))


@draws(rules.DECLINED)
def draw_notification(say: Words, db: Connection, post: Post) -> Draft:
    """Tells the challenger of a decline, or either person that time is running out."""
    if (challenge := store.find_challenge(db, post.subject)) is None:
        return GONE
    own, other = challenge.seen_by(post.user_id)
    deals, name = challenge.set, alone(say, other.name)
    if challenge.declined and own is challenge.challenger:
        return Draft(note(say("{name} declined your All Fives challenge, so it has no result.", name=name)))
    if deals.closed or own.total is not None:
        return GONE
    text = Sentence("Your All Fives challenge with {name} runs out {when}, and you have deals left to play.")
    screen = note(say(text, name=name, when=moment(deals.ends_at)), PlayChallenge(deals.id).button(say))
    return Draft(screen, unasked=own is challenge.friend and not own.attempt)


def listing(say: Words, challenge: Challenge, reader: int) -> Playable:
    """A challenge's line and button in `/fives games`."""
    own, other = challenge.seen_by(reader)
    title, label = (say("Challenge: {name}", name=as_text(other.name.shown)) for as_text in (escaped, plain))
    invited = say("**You are invited**") if own is challenge.friend and not own.attempt else None
    line = dotted(f"- **{title}**", invited, closing(say, challenge.set))
    return Playable(line, label, PlayChallenge(challenge.set.id))


def last_screen(db: Connection, seen: AttemptView) -> Secret:
    """One side's scores, and what becomes of the challenge."""
    say, deals, fate, withdraw = seen.names.say, seen.attempt.set, None, None
    if challenge := store.find_challenge(db, deals.id):
        blanks = {"channel": channel(challenge.channel_id), "when": moment(deals.ends_at)}
        if deals.closed:
            fate = None if challenge.friend.attempt else say(_why_unplayed(challenge))
        elif challenge.friend.attempt:
            fate = say("I post the result in {channel} when you have both finished, or {when}.", **blanks)
        else:
            fate, withdraw = say(NOT_ACCEPTED, **blanks), Withdraw(deals.id).button(say)
    return done_screen(seen, fate, row(ReviewAttempt(seen.attempt.id).button(say), withdraw))


def _why_unplayed(challenge: Challenge) -> Sentence:
    if challenge.declined:
        return Sentence("It was declined.")
    return Sentence("It was withdrawn.") if challenge.withdrawn else Sentence("It was not accepted in time.")


def _row(scores: Sequence[int], deals: int, total: int | None, name: str) -> str:
    """One person's scores, which line up with the others'. The name is last, where it can wrap."""
    cells = [*map(margin, scores), *"·" * (deals - len(scores))]
    aligned = "".join(cell.rjust(CELL_WIDTH) for cell in cells)
    summed = "·" if total is None else margin(total)
    return f"`{aligned}` **{summed}** {name}"
