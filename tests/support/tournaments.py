"""Tournaments, as their entrants and moderators meet them."""

from tests.support.club import controls, menu, moves, text


def posted(club, channel=None):
    """Without Discord's own line about each new thread."""
    return [message for message in club.public(channel) if message.components]


def showing(club, words, channel=None):
    return [message for message in posted(club, channel) if words in text(message)]


def post(club):
    return showing(club, "Swiss")[-1]


def games(club):
    return sorted(club.registry.tables.values(), key=lambda live: live.table.id)


def people(club, live):
    return [club.members[user] for user in live.table.people]


def thread_of(club, live):
    return next(each for each in club.channel.threads if each.id == live.table.place.channel_id)


async def announce(club, *players, **options):
    result = await club.slash(club.mod, "fives-admin tournament", **{"name": "Cup", "target": 11, **options})
    for player in players:
        await club.click(player, post(club), "Join")
    return result


async def confirmed(club, label, message=None):
    """A moderator presses a button of the post, and says yes if it asks."""
    answer = club.answer(await club.click(club.mod, message or post(club), label))
    for key in controls(answer):
        if key.split(":")[1].endswith("-confirmed"):
            return await club.click(club.mod, answer, key)
    return None


def letters(club, member):
    return [message.content for message in club.dms(member) if message.content]


async def open_form(club, message=None):
    (shown,) = (each for each in club.channel.history() if each.id == (message or post(club)).id)
    return await club.mod.click(shown, label="Edit")


async def edit(club, message=None, /, **typed):
    return await submit(club, await open_form(club, message), **typed)


async def submit(club, form, /, **typed):
    """Send a form back, with each blank that is not typed into as it was filled in."""
    boxes = (part["component"] for part in form.modal["components"])
    result = await club.mod.submit_modal(
        form, {box["custom_id"]: box.get("value", "") for box in boxes} | typed
    )
    await club.settle()
    return club.said(result)


async def start_now(club):
    await confirmed(club, "Start now")


async def begin(club, *players, **options):
    await announce(club, *(players or (club.ann, club.bob, club.cat, club.dan)), **options)
    await start_now(club)
    return games(club)


async def choose(club, name, label):
    """Pick from a menu of the Manage screen, and give the question that follows."""
    screen = club.answer(await club.click(club.mod, post(club), "Manage"))
    (value,) = (o["value"] for o in controls(screen)[menu(screen, name)]["options"] if label in o["label"])
    return club.answer(await club.click(club.mod, screen, menu(screen, name), [value]))


def mover(club, live):
    return club.members[live.table.seats[live.turn].user_id]


async def move(club, live):
    """The player to move takes the first choice in their DM."""
    player, game = mover(club, live), f"af:move:{live.table.id}:"
    hand = [m for m in club.dms(player) if any(key.startswith(game) for key in controls(m))][-1]
    offered = moves(hand)
    await club.click(player, hand, offered.get("stand") or offered[min(offered)])


async def play_out(club, live):
    for _ in range(200):
        if live.table.ending:
            return
        await move(club, live)
    raise AssertionError("the game does not end")


async def resign(club, live, loser):
    """After a move each, so that it is no forfeit."""
    while not all(seat.played for seat in live.table.seats if seat.user_id):
        await move(club, live)
    await club.click(loser, club.dms(loser)[-1], f"af:resign:{live.table.id}")


async def quick_round(club):
    """At each table, the name that comes first in the alphabet wins."""
    for live in games(club):
        await resign(club, live, max(people(club, live), key=lambda member: member.name))


def points(club):
    """By name, as the post shows them."""
    rows = (line.split(" · ") for line in text(post(club)).splitlines() if line.startswith("`"))
    return {row[0].split(" ", 1)[1]: row[1].split("**")[1] for row in rows}
