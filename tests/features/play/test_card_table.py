"""The hand as a phone shows it: few words, cards that stay put, and no wait for a picture."""

import math
import re
from dataclasses import replace
from statistics import median
from types import SimpleNamespace

import pytest

from bot.engine import Rules
from bot.features.play.screens.hand import hand_screen
from bot.tables.table import Seat
from bot.ui.screen import OnePerson
from bot.ui.words import ENGLISH
from tests.support.club import cards_in, controls, has_picture, move_shown, parts, seen, text
from tests.support.games import random_game
from tests.support.scenes import picture_says


def places(hand):
    """The row, counted from the foot as a thumb finds it, and the column of each card."""
    rows = [part["components"] for part in parts(hand) if part["type"] == 1][::-1]
    return {
        key[-2:]: (y, x)
        for y, row in enumerate(rows)
        for x, key in enumerate(button["custom_id"] for button in row)
        if re.fullmatch(r"af:move:.*:..", key)
    }


async def own_turns(club, seats, rules):
    """Each hand of a random game, as its player sees it in a DM when it is their turn."""
    live = await club.start(*(club.ann, club.bob, club.cat, club.dan)[:seats])
    for game in random_game(seats, seats, rules):
        if game.turn is not None:
            hand = hand_screen(ENGLISH, live.table, game.view(game.turn), in_dm=True)
            yield hand.open_for(OnePerson(live.table.seats[game.turn].user_id))


def as_sent(screen):
    return SimpleNamespace(content="", components=screen.view(pictured=True).to_components())


def written(screen):
    return re.sub(r"<t:\d+:R>", "in 90 seconds", text(as_sent(screen)))


@pytest.mark.parametrize("seats", [2, 3, 4])
async def test_a_turn_takes_few_words_and_without_a_picture_few_lines(club, seats):
    hands = [hand async for hand in own_turns(club, seats, Rules())]
    counts = [sum(bool(re.search(r"\w", word)) for word in written(hand).split()) for hand in hands]
    assert 5 < median(counts) <= 25
    for hand in hands:
        heading, *facts = written(hand.without_picture()).splitlines()
        assert heading.startswith("-# All Fives in")
        assert 2 <= len(facts) <= 4
        assert not facts[1].startswith("Last trick") or " ".join(facts).count(" took ") == 1


async def test_a_card_keeps_its_row_and_column_for_the_whole_hand(club):
    live = await club.start(target=61)
    dealt = {player: places(club.hand(player)) for player in (club.ann, club.bob)}
    await club.move("stand")
    while live.view().hand_number == 1:
        for player, first in dealt.items():
            assert places(club.hand(player)) == {card: first[card] for card in live.view(player.id).hand}
        await club.move()


async def test_the_fullest_hand_fits_discords_40_components(club, deal):
    deal(lambda game: game.turn == 0 and max(game.play("beg").play("run").view().hand_sizes) == 21)
    live = await club.start(rules="hoyle", target=61)
    await club.move("beg")
    await club.move("run")
    await club.click(club.bob, club.table(), "af:pause:1")
    private = club.answer(await club.slash(club.ann, "hand"))
    for hand in (club.hand(club.ann), private):
        assert len(places(hand)) == 21
        assert {"af:pause:1", f"af:discard:1:{live.move_number}"} <= set(controls(hand))
        assert has_picture(hand)
        assert len(parts(hand)) <= 40

    with_hints = replace(live.table, seats=live.table.with_seat(1, Seat()))
    fullest = hand_screen(ENGLISH, with_hints, live.view(club.ann.id), False, "A warning.")
    hand = as_sent(fullest.open_for(OnePerson(club.ann.id)))
    assert "af:hint:1" in controls(hand)
    assert len(parts(hand)) <= 40


@pytest.mark.parametrize("pictures", [True, False])
async def test_a_computers_answer_to_your_lead_stays_in_sight(club, deal, pictures):
    deal(lambda game: game.turn == 0)
    await club.slash(club.ann, "preferences")
    await club.click(club.ann, club.privately(club.ann)[-1], f"af:prefer:pictures:{int(pictures)}")
    live = await club.start(club.ann, computers=1, target=61)
    await club.move("stand")
    while live.view().hand_number == 1:
        await club.move()
        view, hand = live.view(), club.hand(club.ann)
        tricks = view.tricks[-1:] if view.hand_number == 1 else view.last_hand.tricks[-2:]
        assert has_picture(hand) == pictures
        assert {card for trick in tricks for card in trick.cards} <= cards_in(hand), seen(hand)


async def test_more_holds_the_story_the_hash_and_the_ways_out(club):
    live = await club.start(target=61)
    for move in ("stand", None, None, None):
        await club.move(move)
    view, hand = live.view(), club.hand(club.ann)
    assert live.table.seed_hash not in text(hand) + text(club.table())
    assert "af:rules:1" in controls(hand)

    async def more():
        return club.answer(await club.click(club.ann, hand, "More"))

    story = await more()
    assert {*view.turned, *view.tricks[0].cards, *view.trick.cards} == cards_in(story)
    assert "stood" in text(story)
    assert live.table.seed_hash in text(story)
    assert "Resign this game" in club.said(await club.click(club.ann, story, "Resign"))
    assert "Your preferences" in club.said(await club.click(club.ann, await more(), "Preferences"))
    await club.click(club.ann, await more(), "Play forced cards for me")
    assert live.preferences[club.ann.id].auto_play
    await club.click(club.ann, await more(), "Pause")
    assert "af:more-pause:1" not in controls(await more())
    await club.click(club.bob, club.hand(club.bob), "Agree")
    assert live.table.paused


@pytest.mark.parametrize("in_dm", [False, True])
async def test_typed_moves_leave_one_hand(club, in_dm):
    live = await club.start(target=61)
    for _ in range(7):
        player, slash = club.to_move(), club.slash_in_dm if in_dm else club.slash
        card = live.view(player.id).legal[0]
        await (slash(player, "play", card=str(card)) if live.move_number else slash(player, "stand"))
    for player in (club.ann, club.bob):
        assert [move_shown(hand) for hand in club.dms(player)] == [(1, 7)]
        assert len(club.privately(player, player.user.dm_channel if in_dm else None)) == 1
    assert move_shown(club.privately(club.ann)[0]) == (1, 7)


async def test_a_busy_bot_keeps_the_pictures_of_a_table_that_people_watch(club):
    await club.start(target=61)
    for share, chat, pictured in (
        (0.8, False, [True, False]),
        (0.25, False, [False, False]),
        (1, True, [True, True]),
    ):
        await club.wait(61)
        club.env.bot.app.painter.limit(share)
        club.env.bot.app.painter._grows_from = math.inf
        if chat:
            await club.cat.send(club.channel, "Go on")
        await club.move("stand" if share == 0.8 else None)
        assert [has_picture(club.hand(club.ann)), has_picture(club.table())] == pictured


async def test_no_two_people_share_a_picture(club):
    players = (club.ann, club.bob, club.cat)
    await club.start(*players, target=61)
    for move in ("stand", None, None, None):
        await club.move(move)
        assert len({picture_says(message) for message in (club.table(), *map(club.hand, players))}) == 4
