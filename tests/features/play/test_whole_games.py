"""Games from the lobby to the leaderboard. The club audits every step for errors and leaked cards."""

import re

import pytest

from bot.engine import Card
from tests.support.club import cards_in, controls, menu, moves, parts, seen, text


def totals(club, practice=0):
    query = "SELECT user_id, points, games, wins FROM totals WHERE season = 0 AND practice = ?"
    return {row[0]: row[1:] for row in club.sql(query, practice)}


async def test_a_game_to_61_by_buttons_is_scored_once_and_posts_one_message_each(club):
    live = await club.start(target=61)
    while club.live():
        await club.move()

    result = live.table.result
    assert max(result.scores) >= 61
    assert totals(club) == {
        player.id: (result.scores[seat], 1, int(result.winners[0] == seat))
        for seat, player in enumerate((club.ann, club.bob))
    }
    assert f"{('Ann', 'Bob')[result.winners[0]]} wins" in text(club.table())
    assert "You win" in text(club.dms((club.ann, club.bob)[result.winners[0]])[-1])
    assert len(club.public()) == len(club.dms(club.ann)) == len(club.dms(club.bob)) == 1
    assert club.sql("SELECT * FROM messages") == []


async def test_with_the_lobbys_tokens_dead_a_move_costs_one_limited_request(club):
    await club.start(target=61, clock="live")
    for player, label in ((club.ann, "af:pause:1"), (club.bob, "Agree")):
        await club.click(player, club.hand(player), label)
    await club.wait(14 * 60 + 40)
    await club.click(club.ann, club.hand(club.ann), "Resume")
    await club.move()
    await club.move()
    before = len(club.env.http_requests)
    for _ in range(30):
        await club.move()
    limited = [r for r in club.env.http_requests[before:] if r.path.startswith("/channels")]
    assert [request.path.rsplit("/", 1)[1] for request in limited] == [str(club.table().id)] * 30


@pytest.mark.parametrize("in_dm", [False, True])
async def test_a_game_by_slash_commands_alone(club, in_dm):
    await club.slash(club.ann, "new", target=11)
    await club.slash(club.bob, "join")
    await club.slash(club.ann, "start")
    live, say = club.live(), club.slash_in_dm if in_dm else club.slash
    while club.live():
        player, before = club.to_move(), live.move_number
        move = club.rng.choice(live.view(player.id).legal)
        if isinstance(move, Card):
            ask = player.user.autocomplete if in_dm else lambda *a, p=player: p.autocomplete(club.channel, *a)
            offered = [choice["value"] for choice in await ask("fives play", "card", "")]
            assert offered == ["finish"] * bool(live.settled) + list(live.view(player.id).legal)
            await say(player, "play", card=f"{move.face} of {move.suit.word}")
        else:
            await say(player, str(move))
        assert live.move_number > before
    assert len(totals(club)) == 2


async def test_with_dms_closed_a_player_is_told_once_and_plays_in_the_channel(club):
    club.close_dms(club.bob)
    await club.start(target=21)
    (notice,) = club.pings(club.bob)
    assert "can't send you DMs" in text(notice)
    hand = club.answer(await club.click(club.bob, notice, "My hand"))
    while club.live():
        if club.to_move() is club.bob:
            await club.click(club.bob, hand, club.rng.choice(sorted(moves(hand).values())))
        else:
            await club.move()
    assert "🏆" in text(hand)
    assert club.pings(club.bob) == [notice]
    refused = f"/channels/{club.bob.user.dm_channel.id}/messages"
    assert [request.path for request in club.env.http_requests].count(refused) == 1


@pytest.mark.parametrize("how", ["restart", "crash"])
async def test_a_game_with_a_restart_after_every_move(club, how):
    await club.slash(club.ann, "new", target=11)
    for player, label in ((club.bob, "Join"), (club.ann, "Start")):
        await getattr(club, how)()
        await club.click(player, club.table(), label)
    while club.live():
        await getattr(club, how)()
        await club.move()
    await getattr(club, how)()
    assert [games for _, games, _ in totals(club).values()] == [1, 1]
    assert len(club.public()) == len(club.dms(club.ann)) == 1
    assert sum(request.method == "PUT" for request in club.env.http_requests) == 1


async def test_three_people_play_a_game(club):
    await club.start(club.ann, club.bob, club.cat)
    await club.finish()
    assert sorted(wins for _, _, wins in totals(club).values()) == [0, 0, 1]


@pytest.mark.parametrize(("computers", "level"), [(1, "hard"), (2, "easy"), (3, "normal")])
async def test_a_game_against_computers_goes_to_the_practice_board(club, computers, level):
    await club.start(club.ann, computers=computers, level=level, rules="hoyle")
    await club.finish()
    assert (list(totals(club, practice=1)), totals(club)) == ([club.ann.id], {})
    assert "Practice board" in club.said(await club.slash(club.ann, "leaderboard"))


async def test_partners_are_chosen_in_the_lobby_and_share_their_result(club):
    await club.slash(club.ann, "new", target=31, rules="hoyle")
    for player in (club.bob, club.cat, club.dan):
        await club.click(player, club.table(), "Join")
    await club.option(club.ann, "partner", [str(club.bob.id)])
    assert "**Ann** (host) & **Bob**\n-# against\n**Cat** & **Dan**" in text(club.table())
    await club.click(club.dan, club.table(), "Start")
    await club.finish()
    scored = totals(club)
    assert scored[club.ann.id] == scored[club.bob.id] != scored[club.cat.id] == scored[club.dan.id]
    assert text(club.table()).count("rating") == 4


def runs_to(size):
    return lambda game: max(game.play("beg").play("run").view().hand_sizes) == size


async def test_the_21_card_hand_fits_and_is_played_out(club, deal):
    deal(runs_to(21))
    await club.start()
    await club.move("beg")
    await club.move("run")
    assert len(moves(club.hand(club.to_move()))) == 21
    await club.finish()


async def test_discards_are_one_menu_or_card_by_card(club, deal):
    deal(runs_to(21))
    live = await club.start(club.ann, club.bob, rules="hoyle")
    await club.move("beg")
    await club.move("run")
    eldest, dealer = club.to_move(), club.waiting()
    hand = club.hand(eldest)
    assert len(parts(hand)) <= 40
    select = controls(hand)[menu(hand, "discard")]
    assert select["min_values"] == select["max_values"] == 15
    trumps = live.view().trumps
    cards = sorted((option["value"] for option in select["options"]), key=lambda card: card[1] == trumps)
    await club.click(eldest, hand, select["custom_id"], cards[14::-1])
    assert len(live.view(eldest.id).hand) == 6

    trump = next(card for card in live.view(dealer.id).hand if card.suit is trumps)
    assert "plain cards first" in club.said(await club.slash(dealer, "play", card=trump))
    await club.slash(dealer, "play", card=live.view(dealer.id).legal[0])
    for _ in range(14):
        await club.move()
    assert "to lead" in text(club.table())
    await club.finish()


async def test_the_last_tricks_and_the_hands_points_stay_in_view_after_the_deal(club):
    live = await club.start(target=61)
    while live.view().hand_number == 1:
        await club.move()
    await club.click(club.bob, club.answer(await club.slash(club.bob, "preferences")), "Turn pictures off")
    last = live.view().last_hand
    for message in (club.table(), club.hand(club.ann), club.hand(club.bob)):
        assert re.search(f"[Hh]and 1.*{last.trumps.word}", seen(message))
        assert cards_in(message) >= {card for trick in last.tricks[-2:] for card in trick.cards}
    last_two = club.sql("SELECT author FROM log ORDER BY number DESC LIMIT 3")
    assert last_two == [("automatic",), ("automatic",), ("person",)]


async def test_forced_cards_are_played_only_for_someone_who_asked(club):
    await club.slash(club.ann, "preferences", auto_play=True)
    live, forced = await club.start(target=31), []
    while club.live():
        if len(live.view(club.to_move().id).legal) == 1:
            forced.append(club.to_move())
        await club.move()
    assert set(forced) == {club.bob}


async def test_with_dms_turned_off_nothing_is_sent_and_the_player_is_called_once(club, deal):
    panel = club.answer(await club.slash(club.ann, "preferences"))
    await club.click(club.ann, panel, "Turn DMs off")
    assert "DMs are off" in text(panel)
    deal(lambda game: game.turn == 1)
    await club.start()
    await club.wait(30)
    await club.move("beg")
    (call,) = club.pings(club.ann)
    assert moves(club.answer(await club.click(club.ann, call, "My hand")))
    assert club.dms(club.ann) == []
