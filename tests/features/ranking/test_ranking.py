"""Boards, figures, finished games and a person's data, as players and moderators reach them."""

import json

import discord

from bot.records.format import verify
from tests.support.club import cards_in, controls, has_picture, menu, text


async def rated_game(club):
    """Ann resigns to Bob once a hand has been played, which is enough for a rating."""
    live = await club.start(target=61)
    while live.view().hand_number == 1:
        await club.move()
    await club.click(club.ann, club.answer(await club.slash(club.ann, "resign")), "Resign")
    return live.table


def move_buttons(club, player):
    return [key for dm in club.dms(player) for key in controls(dm) if key.startswith("af:move")]


def download(club, result):
    return club.backend.cdn.get(club.answer(result).attachments[0]["url"])


async def test_the_final_table_shows_rating_changes_and_stats_chart_them(club):
    await rated_game(club)
    assert "rating 1605? (+105)" in text(club.table())
    assert "rating 1395? (−105)" in text(club.table())
    stats = club.answer(await club.slash(club.ann, "stats", player=club.bob))
    assert has_picture(stats)
    for words in ("1 win (100%)", "Streak: 1 win", "ahead in 1 game, behind in 0", "provisional"):
        assert words in text(stats)
    assert "No finished games" in club.said(await club.slash(club.cat, "stats"))


async def test_the_board_has_ten_to_a_page_and_the_callers_own_place(club):
    await rated_game(club)
    for n in range(1, 24):
        club.sql("INSERT INTO totals VALUES (?, 1, 0, ?, ?, 30, ?)", club.guild.id, n, 1000 + n, 30 - n)
    board = club.answer(await club.slash(club.bob, "leaderboard"))
    assert text(board).count("Former player") == 10
    assert r"`1.` **Former player \#23** · 1,023 points" in text(board)
    await club.click(club.bob, board, "Wins")
    assert r"`1.` **Former player \#1** · 1,001 points" in text(board)
    assert "Your place: `24.` **Bob**" in text(board)
    for _ in range(2):
        await club.click(club.bob, board, "Next")
    assert "page 3 of 3" in text(board)
    await club.click(club.bob, board, "Show the channel")
    assert "Ann" in text(club.public()[-1])
    await club.click(club.bob, board, "Practice board")
    assert "No finished games" in text(board)
    await club.click(club.bob, board, "Rating")
    assert "**Bob** · 1605?" in text(board)


async def test_a_void_needs_manage_server_and_a_yes(club):
    await rated_game(club)
    assert "Manage Server" in club.said(await club.slash(club.ann, "fives-admin void", game=1))
    question = club.answer(await club.slash(club.mod, "fives-admin void", game=1))
    assert "Manage Server" in club.said(await club.click(club.ann, question, "Void"))
    await club.click(club.mod, question, "Void")
    assert club.sql("SELECT * FROM totals") == club.sql("SELECT * FROM ratings") == []
    for game in (1, 2):
        assert "no result" in club.said(await club.slash(club.mod, "fives-admin void", game=game))
    assert "voided" in club.said(await club.slash(club.ann, "history"))


async def test_a_new_season_starts_from_zero_and_keeps_the_old_boards(club):
    await rated_game(club)
    question = club.answer(await club.slash(club.mod, "fives-admin season"))
    for _ in range(2):
        again = await club.click(club.mod, question, "af:season:1")
    assert "already closed" in club.said(again)
    board = club.answer(await club.slash(club.ann, "leaderboard"))
    assert "Bob" not in text(board)
    for season in ("1", "0"):
        await club.click(club.ann, board, "af:ranking:season", [season])
        assert "Bob" in text(board)
    assert "in season 2" in club.said(await club.slash(club.ann, "leaderboard", season=9))


async def test_a_record_verifies_against_the_hash_that_the_lobby_showed(club):
    assert "not finished a game" in club.said(await club.slash(club.ann, "record"))
    await club.slash(club.ann, "new", target=11, rules="hoyle")
    shown = text(club.table()).rsplit(" ", 1)[1]
    await club.click(club.bob, club.table(), "Join")
    await club.click(club.bob, club.table(), "Start")
    assert "no finished game" in club.said(await club.slash(club.ann, "record", game=1))
    table = await club.finish()
    answer = await club.slash(club.ann, "record")
    data = download(club, answer)
    assert verify(data, shown).winner == table.result.winners[0]
    assert json.loads(data)["seed"] in club.said(answer)


async def test_a_replay_steps_through_a_game_with_every_hand_face_up(club):
    live = await club.start(club.ann, club.bob, club.cat, target=21)
    dealt = {card for player in live.table.people for card in live.view(player).hand}
    await club.finish()
    history = club.answer(await club.slash(club.dan, "history"))
    replay = club.answer(await club.click(club.dan, history, menu(history, "replays"), ["1"]))
    assert dealt <= cards_in(replay)
    for label, place in (("Trick ›", "after the bidding"), ("Trick ›", "trick 1"), ("Hand »", "2, the deal")):
        await club.click(club.dan, replay, label)
        assert place in text(replay)
    while "🏆" not in text(replay):
        await club.click(club.dan, replay, "Hand »")
    await club.click(club.dan, replay, "« Hand")
    assert "the deal" in text(replay)


async def test_a_finished_game_is_only_for_its_players_and_those_who_see_its_channel(club):
    hidden = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    secret = club.guild.create_text_channel("secret", overwrites=hidden)
    await club.start(channel=secret)
    await club.finish(secret)
    assert "no finished game" in club.said(await club.slash(club.cat, "record", game=1))
    assert "None yet" in club.said(await club.slash(club.cat, "history"))
    assert download(club, await club.slash(club.dan, "record", game=1))

    elsewhere = club.env.create_guild("Elsewhere")
    channel, ann = elsewhere.create_text_channel("cards"), elsewhere.add_member(club.ann.user)
    assert "no finished game" in club.said(await club.slash(ann, "record", channel, game=1))
    assert "No finished games" in club.said(await club.slash(ann, "leaderboard", channel))


async def test_a_person_exports_and_then_erases_their_data_and_others_keep_theirs(club):
    await rated_game(club)
    await club.start(club.ann, club.bob, club.cat)
    for move in ("stand", None, None):
        await club.move(move)
    seed = club.live()._state.seed.hex()
    panel = club.answer(await club.slash(club.ann, "privacy"))
    data = download(club, await club.click(club.ann, panel, "Export")).decode()
    assert json.loads(data)["totals"]
    assert seed not in data

    before = club.sql("SELECT * FROM ratings WHERE user_id = ?", club.bob.id)
    await club.click(club.ann, panel, "Erase me")
    assert club.sql("SELECT count(*) FROM seats WHERE name = 'Ann'") == [(2,)]
    assert move_buttons(club, club.ann)
    await club.click(club.ann, panel, "Erase me for good")
    await club.move()
    assert move_buttons(club, club.bob)
    assert not move_buttons(club, club.ann)
    assert "Former player resigned" in text(club.table())
    await club.finish()
    assert club.sql("SELECT * FROM ratings WHERE user_id = ?", club.bob.id) == before
    assert "Ann" not in club.said(await club.slash(club.bob, "leaderboard"))
    for (table,) in club.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert str(club.ann.id) not in str(club.sql(f"SELECT * FROM {table}"))
