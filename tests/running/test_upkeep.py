"""Restoring, the daily backups, the status and the hourly line, with no bot running."""

import os
import sqlite3
import sys
import tomllib
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from discord.utils import time_snowflake
from yarl import URL

from bot.cli import main
from bot.hosting import backups, status
from bot.hosting.backups import restore
from bot.hosting.chores import Summary
from bot.hosting.status import sole_use
from bot.settings import Settings
from bot.store.database import Database
from bot.store.files import START, StoreError
from bot.tables import saving
from tests.tables.playing import dealt, moved, played

ROOT = Path(__file__).parents[2]
LIVE, BACKUP = Path("fives.db"), Path("backup.db")
BOTS_USER = (1234, 5678)


def sql(path, query):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(query).fetchall()


def files():
    return sorted(path.name for path in Path().iterdir() if path.suffix != ".lock")


@pytest.fixture(autouse=True)
def backup_from_release_1(tmp_path, monkeypatch):
    """With a table that stands for any that a later release adds."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ALLFIVES_DATABASE", str(LIVE))
    with closing(sqlite3.connect(BACKUP, isolation_level=None)) as db:
        db.executescript((ROOT / "tests/tables/format_1/database.sql").read_text(encoding="utf-8"))
        db.execute("CREATE TABLE later (id INTEGER PRIMARY KEY AUTOINCREMENT)")


def new_number():
    return sql(LIVE, "INSERT INTO later VALUES (NULL) RETURNING id")[0][0]


def test_a_restore_with_no_database_closes_open_games_and_changes_no_total():
    before, still_open = BACKUP.read_bytes(), sql(BACKUP, "SELECT id FROM games WHERE ending IS NULL")
    assert main(["restore", str(BACKUP)]) == 0
    assert sql(LIVE, "SELECT id FROM games WHERE ending = 'restored'") == still_open != []
    assert sql(LIVE, "SELECT * FROM totals") == sql(BACKUP, "SELECT * FROM totals")
    assert (BACKUP.read_bytes(), files()) == (before, ["backup.db", "fives.db"])


@pytest.mark.parametrize("fate", ["kept", "lost", "damaged"])
async def test_no_number_is_used_again_whatever_became_of_the_replaced_file(fate):
    await restore(BACKUP, LIVE, START + 1000)
    used = [new_number() for _ in range(3)]
    if fate == "lost":
        Path.unlink(LIVE)
    elif fate == "damaged":
        Path.write_bytes(LIVE, b"\xff" * 5000)
    # With the file to read from, even a clock that has gone back does no harm.
    _, kept = await restore(BACKUP, LIVE, START if fate == "kept" else START + 1001)
    assert new_number() > max(used)
    assert (kept is None) == (fate == "lost")


async def test_a_restore_deals_no_spare_again_and_ends_challenges_but_not_the_day():
    await restore(BACKUP, LIVE, START)
    for day, ends_at in (("NULL", "NULL"), ("NULL", START + 900), ("'2026-01-01'", START + 900)):
        sql(
            LIVE,
            f"INSERT INTO deal_sets (secret, deals, par, day, ends_at) VALUES ('', '', 0, {day}, {ends_at})",
        )
    await restore(LIVE, LIVE, START + 5)
    assert sql(LIVE, "SELECT ends_at FROM deal_sets WHERE NOT closed ORDER BY id") == [
        (START + 5,),
        (START + 900,),
    ]


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("left", ["home/data/fives.db", "home/data", "home"])
def test_what_root_restores_belongs_to_the_owner_of_the_old_file_or_else_of_its_folder(left, monkeypatch):
    monkeypatch.setenv("ALLFIVES_DATABASE", "home/data/fives.db")
    if (left := Path(left)).suffix:
        left.parent.mkdir(parents=True)
        left.write_bytes(BACKUP.read_bytes())
    else:
        left.mkdir(parents=True)
    os.chown(left, *BOTS_USER)

    assert main(["restore", str(BACKUP)]) == 0

    made = [*Path("home/data").iterdir(), *([] if left.suffix else [Path("home/data")])]
    assert Path("home/data/fives.db") in made
    assert {(path.stat().st_uid, path.stat().st_gid) for path in made} == {BOTS_USER}


@pytest.mark.parametrize("content", [None, b"", b"a shopping list" * 50, "damaged"])
def test_a_bad_backup_changes_nothing(content, capsys):
    LIVE.write_bytes(sound := BACKUP.read_bytes())
    BACKUP.unlink()
    if content is not None:
        BACKUP.write_bytes(sound[:-4096] + b"\xff" * 4096 if content == "damaged" else content)
    before = files()
    assert main(["restore", str(BACKUP)]) == 1
    assert "Nothing was restored" in capsys.readouterr().err
    assert (LIVE.read_bytes(), files()) == (sound, before)


def test_one_backup_is_taken_a_day_and_old_ones_go_only_after_a_sound_one():
    def days():
        return [int(path.stem[-2:]) for path in backups.daily(BACKUP)]

    Path("backups").mkdir()
    (own := Path("backups/backup-monday.db")).touch()
    assert [bool(backups.take(BACKUP, date(2026, 3, day), 3)) for day in (1, 1, 2, 3, 4)] == [1, 0, 1, 1, 1]
    assert (days(), own.exists()) == ([2, 3, 4], True)
    BACKUP.write_bytes(BACKUP.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(StoreError, match="damaged"):
        backups.take(BACKUP, date(2026, 3, 5), 1)
    assert days() == [2, 3, 4]


@pytest.mark.parametrize(
    ("change", "unwell"),
    [
        ({}, []),
        ({"at": 900}, ["Bot"]),
        ({"connected": 1}, ["Bot"]),
        ({"backlog": 500}, ["Request backlog"]),
        ({"backup_fault": "No space left"}, ["Last backup"]),
    ],
)
def test_the_status_names_what_is_not_well(change, unwell):
    status.Heartbeat(995, 2, 2, 0.5, None)._replace(**change).write(BACKUP)
    with sole_use(BACKUP):
        found = list(status.findings(Settings(database=BACKUP), now=1000))
    assert [finding.subject for finding in found if not finding.well] == unwell


def test_the_version_is_the_projects(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert (
        tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"] in capsys.readouterr().out
    )


async def test_each_hourly_line_counts_its_own_hour_alone():
    async def answered(code, clicked):
        url = URL(f"/interactions/{time_snowflake(datetime.fromtimestamp(clicked, UTC))}/token/callback")
        await summary.count_response(
            None, None, SimpleNamespace(url=url, response=SimpleNamespace(status=code))
        )

    database, now = Database(LIVE), START
    summary = Summary(database, lambda: now)
    await database.open()
    try:
        for finish in (played, moved):
            state = finish(await database.write(saving.create, dealt(target=11), now, None))
            await database.write(saving.save, state, now, state.table)
        ((moves,),) = sql(LIVE, f"UPDATE log SET at = {now} RETURNING (SELECT count(*) FROM log)")[:1]
        sql(LIVE, f"INSERT INTO log VALUES (1, 1000, {now}, 0, 'person', 'back')")  # This is no move.
        await answered(404, now - 4)
        await answered(204, now - 1)
        now += 3600
        first, second = await summary.line(), await summary.line()
    finally:
        await database.close()
    assert (
        first == f"In 60 min: games ended 1, open 1, moves {moves}, refusals by Discord 1, worst delay 4.00 s"
    )
    assert second == "In 0 min: games ended 0, open 1, moves 0, refusals by Discord 0, worst delay 0.00 s"


async def test_the_hourly_line_sorts_no_moves():
    """SQLite sorts in memory here, and a busy hour's moves would take 20 MB."""
    database, queries = Database(LIVE), []
    await database.open()
    await database.close()
    with closing(sqlite3.connect(LIVE)) as db:

        async def read(query, *arguments):
            return query(db, *arguments)

        db.set_trace_callback(queries.append)
        await Summary(SimpleNamespace(read=read), lambda: START).line()
        (count,) = [query for query in queries if "FROM log" in query]
        assert "TEMP B-TREE" not in str(db.execute(f"EXPLAIN QUERY PLAN {count}").fetchall())
