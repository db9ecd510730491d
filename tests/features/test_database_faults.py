"""A database that is locked, full or damaged."""

import sqlite3
from contextlib import closing

from bot.store import database


async def test_with_the_database_locked_a_move_is_refused_and_nobody_loses_on_time(club, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    live = await club.start_without_tokens()
    with closing(sqlite3.connect(club.settings.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "nothing changed" in club.said(await club.move("stand"))
        await club.wait(93)
    await club.wait(30)
    assert (live.move_number, club.sql("SELECT * FROM log")) == (0, [])
    await club.finish()


async def test_with_the_disk_full_a_move_is_refused_and_memory_and_disk_agree(club):
    live, write = await club.start(target=121), club.env.bot.app.database.write
    await write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    for _ in range(300):
        if (result := await club.move()).ephemeral:
            break
    assert "nothing changed" in club.said(result)
    assert "full" in "".join(club.log.lines)
    assert club.sql("SELECT count(*) FROM log") == [(live.move_number,)]
    await club.restart()
    assert club.live().view(club.ann.id) == live.view(club.ann.id)
    await club.move()
    assert club.live().move_number > live.move_number


async def test_one_game_that_cannot_be_loaded_does_not_stop_the_others(club):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.move("stand")
    await club.start(club.cat, club.dan, channel=other)
    club.sql("UPDATE log SET entry = 'run'")
    club.log.expected = "Game 1 could not be loaded"
    await club.restart()
    assert "Game 1 could not be loaded" in "".join(club.log.lines)
    await club.finish(other)
    assert "could not be loaded" in club.said(await club.click(club.ann, club.table(), "My hand"))
    await club.start()
    await club.finish()
