"""A host stops release 1.0.0 in the middle of a game, and starts this one on its database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.club import text
from tests.support.scenes import look, totals, trophies, without_pictures

DUMP = (Path(__file__).parents[1] / "tables" / "format_1" / "database.sql").read_text(encoding="utf-8")


async def test_a_game_begun_under_release_1_0_0_is_finished(club):
    ada, zoe, cy = (club.member(name) for name in ("Ada", "Zoë", "Cy"))
    people = {1: ada.id, 2: zoe.id, 3: cy.id}
    channels = {300: club.channel.id, 301: club.guild.create_text_channel("more").id}
    ids = {"user_id": people, "host_id": people, "guild_id": {100: club.guild.id}, "channel_id": channels}

    def put_the_old_database_in_place():
        path = Path(club.settings.database)
        for file in path.parent.glob(f"{path.name}*"):
            file.unlink()
        with closing(sqlite3.connect(path)) as db, db:
            db.executescript(DUMP)
            db.execute("UPDATE games SET rules = json_set(rules, '$.target', 31) WHERE id = 6")  # for speed
            columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            for table, column in db.execute(columns).fetchall():
                for old, new in ids.get(column, {}).items():
                    db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, old))

    await without_pictures(club)
    await club.restart(meanwhile=put_the_old_database_in_place)
    assert "53 points" in text(await look(club, ada, "leaderboard", season=0))
    assert (totals(club, ada), totals(club, zoe)) == ((2, 0), (2, 2))
    await club.click(cy, club.table(), "af:back:6")
    await club.click(ada, club.table(), "af:open:6")
    assert not club.dms(zoe)
    await club.slash(zoe, "preferences", dms=True)
    await club.finish()

    assert club.sql("SELECT ending FROM games WHERE id = 6") == [("played",)]
    assert trophies(club.table())
    assert [totals(club, player)[0] for player in (ada, zoe, cy)] == [3, 3, 2]
    for game in (1, 6):
        assert "✓" in club.said(await club.click(ada, club.table(), f"af:verify:{game}"))
