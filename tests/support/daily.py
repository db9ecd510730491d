"""Playing the daily as a person would, with its slow parts made quick."""

import json
from functools import cache

from bot.club.daily.choosing import at_level
from bot.features.deals.candidate import DEALS, PLAYER, Candidate, Chosen
from tests.support.club import controls, menu, text


@cache
def first_five(secret, first=0):
    """Par is the baseline's, which takes no search."""
    normal = at_level("normal", None)
    deals = (Candidate(secret, n) for n in range(first, first + DEALS))
    return [Chosen(deal.number, *deal.played(normal, normal)) for deal in deals]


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


async def skip_to_the_end(club, member, message):
    """Finish the attempt that a message shows in one click. Par's moves are stored for all before it."""
    attempt = int(offered(message)[0].split(":")[2])
    query = "SELECT secret, deals FROM attempts a JOIN deal_sets s ON s.id = set_id WHERE a.id = ?"
    ((secret, deals),) = club.sql(query, attempt)
    *before, (candidate, line, _) = json.loads(deals)
    # The second card of the last trick but one is the player's, or else the first is.
    cut = -3 if Candidate(secret, candidate).after(line[:-3]).turn == PLAYER else -4
    lines, scores = [*(deal[1] for deal in before), line[:cut]], [deal[2] for deal in before]
    club.sql(
        "UPDATE attempts SET lines = ?, scores = ? WHERE id = ?", *map(json.dumps, (lines, scores)), attempt
    )
    await club.click(member, message, f"af:daily-move:{attempt}:{sum(map(len, lines))}:{line[cut]}")
    assert "Total" in text(message)
    return message


async def finish_daily(club, member, channel=None):
    """The last screen of the daily, for a test that is not about its play."""
    return await skip_to_the_end(club, member, await open_daily(club, member, channel))


async def challenge(club, member, friend, last_screen):
    """Gives the answer to the choice of a friend."""
    whom = club.answer(await club.click(member, last_screen, "Challenge a friend"))
    return club.answer(await club.pick(member, whom, menu(whom, "challenge-whom"), friend))


def day_posts(club, channel=None):
    return [message for message in club.public(channel) if text(message).startswith("## The daily, ")]


def other_posts(club):
    return [message for message in club.public() if message not in day_posts(club)]


async def wait_until(club, *moment):
    """Let the bot run until this month, day, hour and minute of 2026, in UTC."""
    await club.wait(club.seconds_until(2026, *moment))


async def down_until(club, *moment):
    """As `wait_until`, but the bot is down meanwhile, which is quicker and excuses a missed day."""
    await club.restart(down_for=club.seconds_until(2026, *moment))


async def in_zone(club, zone):
    await club.slash(club.mod, "fives-admin settings", timezone=zone)


def seed_finishers(club, scores_by_name):
    """Put made-up people on the board of the first date. Their moves are par's."""
    ((deals,),) = club.sql("SELECT deals FROM deal_sets WHERE id = 1")
    lines = json.dumps([line for _, line, _ in json.loads(deals)])
    for user, (name, scores) in enumerate(scores_by_name.items(), 1):
        query = "INSERT INTO attempts (set_id, user_id, lines, scores, total) VALUES (1, ?, ?, ?, ?)"
        club.sql(query, user, lines, json.dumps(scores), sum(scores))
        club.sql("INSERT INTO set_players VALUES (?, 1, ?, ?, '')", club.guild.id, user, name)
