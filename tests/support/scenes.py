"""Steps that many stories share, taken only as players can take them."""

import json

import discord
from simcord.backend.models import Overwrite

from bot.ai import choose
from bot.features.play import lesson
from tests.support.club import controls, moves, parts, text


async def without_pictures(club):
    """Drawing takes much of a move's time, so a story that looks at no picture forbids them."""
    denied = discord.Permissions(attach_files=True).value
    club.backend.set_overwrite(club.channel.id, Overwrite(club.env.bot.user.id, type=1, allow=0, deny=denied))
    await club.settle()
    return club


def game_id(club):
    return club.sql("SELECT max(id) FROM games")[0][0]


def started(club):
    return club.sql("SELECT started FROM games ORDER BY id DESC LIMIT 1") == [(1,)]


def offers(message, name):
    return any(key.split(":")[1] == name for key in controls(message))


def labels(message):
    return [part["label"] for part in controls(message).values() if "label" in part]


def trophies(message):
    return "\n".join(line for line in text(message).splitlines() if "🏆" in line)


def picture_says(message):
    return next(part["items"][0]["description"] for part in parts(message) if part["type"] == 12)


def totals(club, member):
    """Games and wins between people, for all time."""
    query = "SELECT games, wins FROM totals WHERE user_id = ? AND season = 0 AND NOT practice"
    return next(iter(club.sql(query, member.id)), (0, 0))


def rated_games(club, member):
    return club.sql("SELECT total(games) FROM ratings WHERE user_id = ?", member.id)[0][0]


def all_trumps_with(*seats):
    """For `deal`: the first seat bids, and these seats hold every trump, enough for a game to 11."""

    def wanted(game):
        hands, trumps = game.deal.hands, game.deal.trumps
        others = (card for seat, hand in enumerate(hands) if seat not in seats for card in hand)
        points = sum(card.points(trumps) for seat in seats for card in hands[seat])
        return game.turn == 0 and points >= 11 and all(card.suit is not trumps for card in others)

    return wanted


async def look(club, member, command, **options):
    return club.answer(await club.slash(member, command, **options))


async def record(club, member):
    message = await look(club, member, "record")
    return json.loads(club.backend.cdn.get(message.attachments[0]["url"]))


async def step(club, channel=None):
    """One move, which is never a beg."""
    await club.move("stand" if "stand" in moves(club.hand(club.to_move(channel), channel)) else None, channel)


async def until_moved(club, member):
    while club.to_move() is not member:
        await step(club)
    await step(club)


async def whole_hand(club, players=2):
    while club.sql("SELECT count(*) FROM log WHERE game_id = ?", game_id(club))[0][0] <= 6 * players:
        await step(club)


async def go_away(club, member):
    while not offers(club.hand(member), "back"):
        await (club.wait(91) if club.to_move() is member else step(club))


async def leave(club, member, verb="Resign", channel=None):
    """Gives the words of the confirmation, whose button must read `verb`."""
    question = club.answer(await club.slash(member, "resign", channel))
    asked = text(question)
    await club.click(member, question, verb)
    return asked


async def aborted(club, *players, channel=None):
    """The shortest way to a finished table. The first player is the last to leave."""
    await club.start(*players, channel=channel)
    for player in reversed(players):
        if club.live(channel):
            await leave(club, player, "Abort", channel)
    return club.table(channel)


async def bob_beats_ann(club, **options):
    await club.start(club.ann, club.bob, **{"target": 61, **options})
    await whole_hand(club)
    return await leave(club, club.ann)


async def whole_lesson(club, member, message):
    """Press Teach me on a message, and follow the lesson. Gives its last page."""
    page = club.answer(await club.click(member, message, "Teach me"))
    while not offers(page, "practice"):
        enabled = (key for key, part in controls(page).items() if not part.get("disabled"))
        moves = (
            key for key in enabled if key.startswith("af:teach:") and (*key.split(".")[1:],) in lesson.PAGES
        )
        await club.click(member, page, next(moves, "Next"))
    return page


async def play_alone(club, well):
    """Ann's game against the computer, to its end."""
    while live := club.live():
        view = live.view(club.ann.id)
        sound = choose(view, "normal", club.rng)
        move = sound if well else next((move for move in view.legal if move != sound), sound)
        await club.click(club.ann, club.table(), f"af:move:{live.table.id}:{live.move_number}:{move}")


async def win(club, deal, level=None, press=None, first=None):
    """Ann holds the best of the trumps, in a game that one hand wins."""

    def rich(game):
        return sum(card.points(game.deal.trumps) for card in game.deal.hands[0]) >= 19 and game.turn == 0

    deal(rich)
    if press:
        await club.click(club.ann, club.table(), press)
    else:
        await club.start(club.ann, computers=1, level=level, target=11)
    if first:
        await first()
    await play_alone(club, well=True)
    assert "Ann wins" in text(club.table())
    return text(club.table())
