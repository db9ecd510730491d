"""Every control works on every kind of message that has it. One story reaches them all.

A new control is pressed by `explore` as soon as the story shows it. If the story never does, or if pressing
it would cut the story short, add a step for it below.
"""

from itertools import product

import pytest

from bot.ai.judging import Judgement
from bot.ai.review import Mistake, Review
from bot.features.club.rules import PANEL
from bot.features.play.screens.hand import REMARKS
from bot.features.tournaments import duplicate
from bot.features.tournaments.store import Decision
from bot.store import posts
from bot.tables import thinker
from bot.ui.controls import CONTROLS
from bot.ui.delivery.posts import DRAWERS
from tests.store.made_up import finish
from tests.support.club import controls
from tests.support.daily import first_five, offered, open_daily, play_deal, skip_to_the_end
from tests.support.pressing import Presser
from tests.support.scenes import all_trumps_with, go_away, offers, step, whole_lesson, win
from tests.support.tournaments import announce, edit, games, people, resign, showing, thread_of

HELD_BACK = {
    *("join", "leave", "computer", "start", "cancel", "remove", "term", "rematch", "practice", "friend"),
    *("next-level", "lively", "partners", "remark"),
    *("move", "discard", "finish", "there", "pause", "more-pause", "resume", "back"),
    *("claim", "resign", "abort", "end"),
    *("daily-move", "daily-finish", "daily-next", "daily-stop"),
    *("challenge-whom", "challenge-play", "challenge-decline", "challenge-withdraw"),
    *("find", "accept", "ready", "stop-waiting"),
    *("enter", "withdraw", "play-deals", "start-now", "start-confirmed", "close-now", "close-confirmed"),
    *("call-off", "call-off-confirmed", "cancel-series-confirmed", "remove-entrant", "rule-result"),
    *("prefer", "language", "notices", "erase-confirmed"),
    *("set-language", "set-rules", "set-preset", "set-clock", "set-club", "set-lively", "season", "void"),
}


def one_mistake(decisions, rng):
    choices = [(n, view, move) for n, (view, move) in enumerate(decisions) if len(view.legal) > 1][:1]
    found = (
        Mistake(n, view, move, move, tuple(Judgement(each, True) for each in view.legal))
        for n, view, move in choices
    )
    return Review(len(choices), 1, tuple(found))


@pytest.fixture
def quick_searches(quick_daily, monkeypatch):
    """A review faults the first decision, and no deals are chosen."""
    monkeypatch.setattr(thinker, "review", one_mistake)
    monkeypatch.setattr(duplicate, "choose_several", lambda secret, count: first_five(secret))


async def lobbies(club, press, explore, deal):
    ann, bob = club.ann, club.bob
    await club.slash(ann, "new")
    await press(ann, "table", "options")
    for name in ("term:slow", "term:casual", "computer", "computer", "term:hoyle"):
        await press(ann, "private", name)
    await press(bob, "table", "join")
    await club.options(ann)
    await explore()
    await press(bob, "table", "leave")
    await press(bob, "table", "join")
    await press(bob, "table", "options")
    await press(bob, "private", "leave")
    await club.options(ann)
    await press(ann, "private", "remove")
    for name in ("term:lively", "term:partners"):
        await press(ann, "table", name)
    await press(ann, "private", "cancel")


async def a_game(club, press, explore, deal):
    ann, bob = club.ann, club.bob
    deal(lambda game: game.turn == 0 and len(game.play("beg").play("run").deal.hands[0]) == 9)
    await club.slash(ann, "new", rules="hoyle")
    await press(bob, "table", "join")
    await press(ann, "table", "start")
    await explore()
    await club.slash(bob, "hand")
    for member, kind, name in ((ann, "DM", "move"), (bob, "private", "move")):
        await press(member, kind, name)
    for _ in range(2):
        await press(club.to_move(), "DM" if club.to_move() is ann else "private", "discard")
    for kind, key in product(("DM", "private"), REMARKS):
        while not any(
            key.startswith("af:remark") and not part["disabled"]
            for key, part in controls(club.hand(bob)).items()
        ):
            await club.move()
        await press(bob, kind, f"remark:{key}")
    for kind in ("table", "DM", "private"):
        await press(ann, "DM", "more")
        await press(ann, "private", "more-pause")
        await press(bob, kind, "pause")
        await press(bob, kind, "resume")
    for kind in ("table", "DM", "private"):
        await go_away(club, bob)
        await club.slash(bob, "hand")
        await explore()
        await press(bob, kind, "back")
    await go_away(club, bob)
    await press(ann, "DM", "claim")
    await explore()
    await press(ann, "table", "rematch")
    await press(bob, "DM", "rematch")
    await go_away(club, bob)
    await club.slash(ann, "hand")
    await press(ann, "private", "claim")
    await explore()
    await press(ann, "private", "rematch")
    await club.option(ann, "Cancel")


async def computers_and_the_welcome(club, press, explore, deal):
    await club.join(club.guild)
    welcome = club.public()[-1]
    for name in ("friend", "partners"):
        await press(club.cat, "public", name)
        await club.slash(club.cat, "leave")
    club.close_dms(club.cat)
    await press(club.cat, "public", "practice")
    await explore()
    await club.slash(club.cat, "resign")
    await press(club.cat, "private", "abort")
    await club.slash_in_dm(club.dan, "new", computers=1)
    await explore()
    await step(club, club.dan.user.dm_channel)
    await club.slash_in_dm(club.dan, "resign")
    await press(club.dan, "private", "resign")
    await whole_lesson(club, club.dan, welcome)
    await club.click(club.bob, await whole_lesson(club, club.bob, welcome), "Back")  # to a page with moves
    await press(club.dan, "private", "practice")
    await explore()
    await club.slash(club.mod, "fives-admin end")


async def dull_games(club, press, explore, deal):
    for kind in ("table", "DM", "private"):
        deal(all_trumps_with(0))
        await club.start()
        await explore()
        await club.finish()
        await press(club.ann, kind, "lively")
        await club.slash(club.ann, "leave")


async def the_ladder(club, press, explore, deal):
    for level, kind in (("easy", "table"), ("normal", "DM"), ("hard", "private")):
        await win(club, deal, level, first=explore)
        await press(club.ann, kind, "next-level")
        await club.slash(club.mod, "fives-admin end")


async def finding(club, press, explore, deal):
    ann, bob, cat, dan = club.ann, club.bob, club.cat, club.dan
    for member in (ann, bob):
        await club.slash(member, "find")
    await explore()
    await club.slash(club.mod, "fives-admin end", club.channel.threads[-1])
    club.deny(create_public_threads=True)
    await club.slash(club.mod, "fives-admin club", role=club.guild.create_role("Cards", mentionable=True))
    for name in ("practice", "partners"):
        await press(dan, PANEL, name)
        await club.slash(club.mod, "fives-admin end")
    await press(ann, PANEL, "find:live")
    for name in ("find:slow", "find:live", "stop-waiting"):
        await press(ann, "private", name)
    await club.slash(ann, "find")
    await press(ann, "seek", "stop-waiting")
    await club.slash(ann, "find")
    await club.wait(121)
    await press(bob, "seek", "accept")
    await press(ann, "confirm", "stop-waiting")
    await club.wait(121)
    await press(dan, "seek", "accept")
    await club.erase(dan)
    await press(cat, "seek", "accept")
    await press(bob, "confirm", "ready")
    deal(lambda game: game.turn == 0)
    await club.start(bob, ann)
    await explore()
    await club.slash(bob, "stand")
    await press(bob, "private", "there")
    await club.slash(club.mod, "fives-admin end")
    await press(club.mod, "private", "end")
    await club.slash(club.mod, "fives-admin end")
    club.deny()


async def a_tournament(club, press, explore, deal):
    ann, bob, mod = club.ann, club.bob, club.mod
    for kind in ("tournament", "private"):
        await announce(club)
        await club.slash(mod, "tournament")
        await press(mod, kind, "call-off")
    await announce(club, computers=9, rounds=3)
    await club.slash(bob, "tournament")
    for member, kind in ((ann, "tournament"), (bob, "private")):
        for name in ("enter", "withdraw", "enter"):
            await press(member, kind, name)
    await press(mod, "tournament", "start-now")
    await press(mod, "private", "start-confirmed")
    await explore()
    for live in games(club):
        if ann in people(club, live):
            await club.slash(ann, "resign", thread_of(club, live))
            await press(ann, "private", "abort")
        else:
            await resign(club, live, bob)
    await explore()
    await press(ann, "absent", "enter")
    await club.restart(down_for=7200)
    await club.slash(mod, "tournament")
    for name in ("start-now", "start-confirmed"):
        await press(mod, "private", name)
    for name in (*(f"rule-result:{decision}" for decision in Decision), "remove-entrant"):
        await press(mod, "tournament", "manage")
        await press(mod, "private", "choose-entrant" if name == "remove-entrant" else "choose-game")
        await press(mod, "private", name)
    await press(mod, "tournament", "call-off")
    await press(mod, "private", "call-off-confirmed")
    await announce(club, ann, computers=10, rounds=1)
    await press(mod, "tournament", "start-now")
    await press(mod, "private", "start-confirmed")
    await club.wait(600)
    await explore()


async def a_duplicate(club, press, explore, deal):
    ann, mod = club.ann, club.mod
    await club.slash(mod, "fives-admin tournament", format="duplicate", deals=5, days=1, weekly=True)
    await club.slash(club.bob, "tournament")
    for member, kind in ((ann, "tournament"), (club.bob, "private")):
        await press(member, kind, "play-deals")
        await play_deal(club, member, club.privately(member)[-1])
    await club.restart(down_for=13 * 3600)
    await announce(club, ann, starts="in 11m")
    await press(mod, "tournament", "edit")
    await press(mod, "form", "edit-form")
    await club.slash(ann, "tournament")
    await explore()
    await club.wait(12 * 60)
    await edit(club, showing(club, "Duplicate, ")[-1], days="2")
    await club.slash(mod, "tournament")
    for kind, name in (("private", "close-now"), ("tournament", "close-now"), ("private", "close-confirmed")):
        await press(mod, kind, name)
    for member, undo in product((ann, club.bob), (False, True)):  # One of them loses the title for a while.
        await club.slash(mod, "fives-admin exclude", player=member, undo=undo)
    await press(mod, "tournament", "call-off")
    await press(mod, "private", "cancel-series-confirmed")


async def settled_hands(club, press, explore, deal):
    await club.start(target=61)
    for kind in ("DM", "private"):
        while not offers(club.hand(club.to_move()), "finish"):
            await step(club)
        await club.slash(club.to_move(), "hand")
        await press(club.to_move(), kind, "finish")
    await club.slash(club.mod, "fives-admin end")


async def the_daily(club, press, explore, deal):
    ann, bob, cat, mod = club.ann, club.bob, club.cat, club.mod
    await club.slash(mod, "fives-admin club")
    for name in ("set-club:daily", "set-club:daily", "set-club:monthly"):
        await press(mod, "private", name)
    screen = await open_daily(club, ann)
    await press(ann, "private", "daily-move")
    while not offers(screen, "daily-finish"):
        await club.click(ann, screen, next(iter(offered(screen)), "Next deal"))
    await press(ann, "private", "daily-finish")
    await press(ann, "private", "daily-next")
    await skip_to_the_end(club, ann, screen)
    await explore()
    for friend, member, kind, name in (
        (cat, cat, "challenge", "challenge-decline"),
        (mod, ann, "challenge", "challenge-withdraw"),
        (club.dan, ann, "private", "challenge-withdraw"),
        (bob, ann, "private", "challenge-play"),
    ):
        await press(ann, "private", "challenge")
        await press(ann, "private", "challenge-whom", friend)
        await press(member, kind, name)
    club.sql("UPDATE deal_sets SET ends_at = ends_at - 60 * 3600 WHERE day IS NULL")
    await club.restart()
    for member, kind in ((ann, "letter"), (bob, "mention"), (bob, "challenge")):
        await press(member, kind, "challenge-play")
    for member in (ann, bob):
        await skip_to_the_end(club, member, club.privately(member)[-1])
    await club.slash(ann, "find")
    for day in (2, 3):
        await explore()
        await club.restart(down_for=club.seconds_until(2026, 1, day, 8))
        await club.slash(ann, "leaderboard", by="daily")
        for name in ("daily-board:yesterday", "daily-deals"):
            await press(ann, "private", name)
        await explore()
        await press(ann, "daily", "daily-remind")
        await club.restart(down_for=12 * 3600)
    await press(mod, "daily", "daily-stop")


async def the_past_and_the_settings(club, press, explore, deal):
    ann, mod = club.ann, club.mod
    for other in range(1, 12):
        await club.env.bot.app.database.write(finish, [ann.id, other], guild=club.guild.id)
    await club.restart(down_for=club.seconds_until(2026, 2, 1))
    await club.slash(mod, "fives-admin void", game=2)
    await press(mod, "private", "void")
    for command, options in (("leaderboard", {"season": 1}), ("stats", {}), ("history", {}), ("privacy", {})):
        await club.slash(ann, command, **options)
        await explore()
    await club.slash(mod, "fives-admin exclude", player=club.dan)
    await explore()
    await club.slash(mod, "fives-admin season")
    await press(mod, "private", "season")
    await club.slash(mod, "fives-admin club")
    for name in ("set-club:role", "set-club:channel"):
        await press(mod, "private", name)
    await club.slash(mod, "fives-admin settings")
    for name in ("rules", "preset:hoyle", "preset:standard", "clock:slow", "clock:live", "language"):
        await press(mod, "private", f"set-{name}")
    for kind, name in (("private", "set-lively"), ("private", "set-up"), ("form", "set-up-form")):
        await press(mod, kind, name)
    await press(mod, "private", "try-click")
    await club.slash(ann, "preferences")
    for name in (
        "prefer:dms",
        "prefer:auto_play",
        "prefer:pictures",
        "prefer:listed",
        "prefer:remarks",
        "notices",
        "language",
    ):
        await press(ann, "private", name)
    await club.slash(ann, "privacy")
    for name in ("erase", "erase-confirmed"):
        await press(ann, "private", name)


async def test_every_control_works_on_every_kind_of_message_that_has_it(
    club, deal, quick_searches, monkeypatch
):
    called_for, add = set(), posts.add
    monkeypatch.setattr(
        posts, "add", lambda db, kind, *a, **k: called_for.add(kind) or add(db, kind, *a, **k)
    )
    presser = Presser(club, monkeypatch, HELD_BACK)
    for chapter in (
        lobbies,
        a_game,
        settled_hands,
        computers_and_the_welcome,
        dull_games,
        the_ladder,
        finding,
        a_tournament,
        a_duplicate,
        the_daily,
        the_past_and_the_settings,
    ):
        await chapter(club, presser.press, presser.explore, deal)
        await presser.explore()

    assert presser.offered - presser.worked == set()
    assert {name.split(":")[0] for _, name in presser.worked} == set(CONTROLS) - {"gap"}
    assert called_for == {*DRAWERS, PANEL}
