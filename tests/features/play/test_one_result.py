"""The table, its picture, the DMs, history, replay, stats, the boards and the record tell one result."""

import re

import pytest

from tests.support.club import button, controls, text
from tests.support.scenes import (
    all_trumps_with,
    bob_beats_ann,
    go_away,
    leave,
    look,
    picture_says,
    record,
    totals,
    trophies,
    until_moved,
    whole_hand,
)


async def end_of_replay(club):
    replay = club.answer(await club.click(club.mod, club.table(), "af:replay:1"))
    while not controls(replay)[button(replay, "Hand »")].get("disabled"):
        await club.click(club.mod, replay, "Hand »")
    return replay


async def test_when_both_people_resign_from_a_game_with_computers_neither_has_a_trophy(club):
    await club.slash(club.ann, "new", opponent=club.bob, computers=2)
    await club.click(club.bob, club.table(), "Join")
    await club.click(club.ann, club.table(), "Start")
    for player in (club.bob, club.ann):
        await club.click(player, await look(club, player, "resign"), "af:resign:1")
    history = await look(club, club.ann, "history")
    for message in (club.table(), club.dms(club.ann)[-1], club.dms(club.bob)[-1], history):
        assert not trophies(message)
    assert (await record(club, club.ann))["winners"] == []
    assert not club.sql("SELECT * FROM totals WHERE wins")


async def test_a_shared_first_place_is_shown_as_shared_everywhere(club, deal):
    deal(all_trumps_with(0), players=3)
    await club.start(club.ann, club.bob, club.cat)
    await club.move("stand")
    await leave(club, club.ann)
    await club.finish()
    kept = await record(club, club.bob)
    assert (kept["scores"][1:], kept["winners"]) == ([0, 0], [1, 2])
    told = (
        trophies(club.table()),
        picture_says(club.table()).partition(".")[0],
        trophies(await end_of_replay(club)),
        trophies(club.dms(club.bob)[-1]).replace("You", "Bob"),
    )
    for words in told:
        assert re.findall("Ann|Bob|Cat|share", words) == ["Bob", "Cat", "share"]
    assert re.findall(r"🏆 (\w+)", text(await look(club, club.bob, "history"))) == ["Bob", "Cat"]
    assert [totals(club, player) for player in (club.ann, club.bob, club.cat)] == [(1, 0), (1, 1), (1, 1)]


async def test_someone_who_resigned_from_the_winning_side_has_a_loss_everywhere(club, deal):
    deal(all_trumps_with(0, 2), players=4)
    await club.start(club.ann, club.bob, club.cat, club.dan)
    await club.move("stand")
    await leave(club, club.ann)
    await club.finish()
    for words in (trophies(club.table()), picture_says(club.table()).partition(".")[0]):
        assert re.findall("Ann|Bob|Cat|Dan", words) == ["Cat"]
    history = text(await look(club, club.ann, "history"))
    assert (re.findall(r"🏆 (\w+)", history), "Ann resigned" in history) == (["Cat"], True)
    assert "0 wins" in text(await look(club, club.ann, "stats"))
    assert "1 win" in text(await look(club, club.cat, "stats"))
    assert (await record(club, club.ann))["winners"] == [2]


async def test_history_says_that_the_player_who_was_ahead_timed_out(club, deal):
    deal(all_trumps_with(1))
    await club.start(target=61)
    await whole_hand(club)
    await go_away(club, club.bob)
    await club.click(club.ann, club.hand(club.ann), "Claim the win")
    history = text(await look(club, club.ann, "history"))
    assert (re.findall(r"🏆 (\w+)", history), "Bob timed out" in history) == (["Ann"], True)


async def test_stats_count_no_points_for_a_resigned_game_and_no_catch_of_ones_own_ten(club, deal):
    ten = []

    def ann_holds_the_ten(game):
        ten[:] = [card for card in game.deal.hands[0] if card.points(game.deal.trumps) == 10]
        return ten and all_trumps_with(0)(game)

    deal(ann_holds_the_ten)
    await club.start(target=61)
    for move in ("beg", "give", str(ten[0]), None):
        await club.move(move)
    await leave(club, club.ann)
    stats = text(await look(club, club.ann, "stats"))
    assert "0 points" in stats
    assert "0 tens" in stats
    assert "Begged" not in stats
    assert "Best catch" not in text(club.table())


async def test_a_void_is_announced_and_its_table_no_longer_claims_the_result(club):
    await bob_beats_ann(club)
    claims = re.compile(r"🏆|rating \d|points? to")
    assert claims.search(text(club.table()))
    before = {message.id for message in club.public()}
    await club.click(club.mod, await look(club, club.mod, "fives-admin void", game=1), "Void")
    (notice,) = [message for message in club.public() if message.id not in before]
    history, replay = await look(club, club.bob, "history"), await end_of_replay(club)
    for message in (notice, club.table(), history, replay):
        assert "void" in text(message)
        assert not claims.search(text(message))
    assert "Bob" not in picture_says(club.table()).partition(".")[0]


async def test_a_closed_season_is_announced_and_its_boards_can_be_chosen(club):
    await bob_beats_ann(club)
    await club.click(club.mod, await look(club, club.mod, "fives-admin season"), "Start season 2")
    assert "season 1" in text(club.public()[-1]).lower()
    board = await look(club, club.ann, "leaderboard")
    await club.click(club.ann, board, "Practice board")
    await club.click(club.ann, board, seasons(board), ["1"])
    await club.click(club.ann, board, "Between people")
    assert "Bob" in text(board)

    await club.start(club.cat, club.dan, target=61)
    await until_moved(club, club.cat)
    await leave(club, club.cat)
    assert "Cat" in text(await look(club, club.ann, "leaderboard", by="rating"))
    then = text(await look(club, club.ann, "leaderboard", by="rating", season=1))
    assert ("Bob" in then, "Cat" in then, "season 1" in then) == (True, False, True)
    assert "all time" in text(await look(club, club.bob, "stats"))


def seasons(board):
    return next(key for key, part in controls(board).items() if "options" in part)


@pytest.mark.parametrize(
    ("options", "why"), [({"target": 11}, "31"), ({"casual": True}, "casual"), ({"computers": 1}, "computer")]
)
async def test_a_game_says_why_it_is_unrated_in_its_lobby_and_at_its_end(club, options, why):
    def explained():
        return any("rated" in line and why in line for line in text(club.table()).lower().splitlines())

    await club.slash(club.ann, "new", opponent=club.bob, **options)
    assert explained()
    await club.click(club.bob, club.table(), "Join")
    await club.click(club.ann, club.table(), "Start")
    for player in (club.ann, club.bob):
        if club.live():
            await club.click(player, await look(club, player, "resign"), "af:resign:1")
    assert not club.live()
    assert explained()


async def test_the_verify_button_shows_the_check_and_where_to_get_an_independent_one(club):
    await club.start()
    (shown,) = re.findall("[0-9a-f]{64}", club.said(await club.click(club.ann, club.hand(club.ann), "More")))
    await until_moved(club, club.ann)
    await leave(club, club.ann)
    message = await look(club, club.bob, "record")
    assert "bot.py" not in text(message)
    verdict = club.said(await club.click(club.bob, message, "Verify"))
    for fact in ("✓", shown, "docs/records.md"):
        assert fact in verdict
    club.sql("UPDATE results SET scores = '[40, 0]'")
    assert "✗" in club.said(await club.click(club.bob, message, "Verify"))
