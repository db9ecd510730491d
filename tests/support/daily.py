"""Playing the daily as a person would, with its slow parts made quick."""

from functools import cache

from bot.club.daily.choosing import at_level
from bot.club.daily.deals import DEALS, Candidate
from bot.club.duplicate import prepare
from bot.store.deal_sets import Chosen
from tests.support.club import controls, menu, text


def first_five(secret, first=0):
    """Par is the baseline's, which takes no search."""
    normal = at_level("normal", None)
    deals = (Candidate(secret, n) for n in range(first, first + DEALS))
    return [Chosen(deal.number, *deal.played(normal, normal)) for deal in deals]


_answered = cache(Candidate.answered)


def remembered(run):
    async def in_this_process(worker, job, *args):
        if job in (first_five, prepare):
            return job(*args)
        if getattr(job, "__func__", None) is Candidate.answered:
            return _answered(job.__self__, *args)
        return await run(worker, job, *args)

    return in_this_process


def offered(message):
    """The enabled move buttons' ids, in order."""
    enabled = (key for key, part in controls(message).items() if not part.get("disabled"))
    return [key for key in enabled if key.startswith("af:daily-move:")]


async def open_daily(club, member, channel=None):
    return club.answer(await club.slash(member, "daily", channel))


async def play_deal(club, member, message, pick=0):
    while keys := offered(message):
        await club.click(member, message, keys[pick])


async def play_out(club, member, message, pick=0):
    """Press the first button offered, or with -1 the last, until the last screen."""
    await play_deal(club, member, message, pick)
    while "Total" not in text(message):
        await club.click(member, message, "Next deal")
        await play_deal(club, member, message, pick)
    return message


async def play_daily(club, member, pick=0, channel=None):
    await club.players.prefer(member.id, pictures=False, auto_play=True)  # Both save time.
    return await play_out(club, member, await open_daily(club, member, channel), pick)


async def challenge(club, member, friend, last_screen):
    """Gives the answer to the choice of a friend."""
    whom = club.answer(await club.click(member, last_screen, "Challenge a friend"))
    (shown,) = (m for m in club.channel.history(viewer=member) if m.id == whom.id)
    result = await member.select(shown, [friend], custom_id=menu(whom, "challenge-whom"))
    await club.settle()
    return club.answer(result)
