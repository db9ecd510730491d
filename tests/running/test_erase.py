"""The host's `erase`, and that no restore, old copy or temporary file undoes an erasure."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from bot.cli import main
from bot.hosting import backups
from bot.hosting.status import sole_use
from bot.store import erasure

ROOT = Path(__file__).parents[2]
LIVE, BACKUP = Path("fives.db"), Path("backup.db")
USER, SERVER = 811_111_111_111_111_111, 733_333_333_333_333_333
OPTIONS = {"--user": USER, "--server": SERVER}


def sql(query, path=LIVE):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(query).fetchall()


def holding(number):
    """The files, other than copies from before the erasure, in which this id can be found."""
    signs = (number.to_bytes(8, "big"), str(number).encode())
    files = (path for path in Path().iterdir() if path != BACKUP and ".bak" not in path.name)
    return [path.name for path in files if any(sign in path.read_bytes() for sign in signs)]


@pytest.fixture(autouse=True)
def database_of_release_1_2(tmp_path, monkeypatch, quick_disk):
    """The saved database, with ids of Discord's length for its server and for Di, and a backup of it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ALLFIVES_DATABASE", str(LIVE))
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript((ROOT / "tests/tables/format_3/database.sql").read_text(encoding="utf-8"))
        query = (
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        )
        for table, column in db.execute(query).fetchall():
            if column in ("user_id", "host_id", "guild_id"):
                old, new = (100, SERVER) if column == "guild_id" else (4, USER)
                db.execute(f"UPDATE {table} SET {column} = {new} WHERE {column} = {old}")
        db.execute("VACUUM INTO ?", (str(BACKUP),))
    LIVE.write_bytes(BACKUP.read_bytes())


@pytest.mark.parametrize("fate", ["kept", "lost", "damaged"])
@pytest.mark.parametrize("option", OPTIONS)
def test_an_erasure_outlasts_a_restore_whatever_became_of_the_database(option, fate, capsys):
    assert holding(OPTIONS[option]) == ["fives.db"]
    assert main(["erase", option, str(OPTIONS[option])]) == 0
    assert capsys.readouterr().out.startswith("Erased")
    assert holding(OPTIONS[option]) == []
    if fate == "lost":
        for path in Path().glob("fives.db*"):
            path.unlink()
    elif fate == "damaged":
        LIVE.write_bytes(b"\xff" * 5000)

    assert main(["restore", str(BACKUP)]) == 0

    assert holding(OPTIONS[option]) == []
    totals = "SELECT count(*) FROM totals"
    assert sql(totals) == (sql(totals, BACKUP) if option == "--user" else [(0,)])


@pytest.mark.parametrize("afresh", [False, True], ids=["the same database", "a new database"])
def test_someone_who_came_back_before_the_backup_is_not_erased_again(afresh):
    assert main(["erase", "--user", str(USER)]) == 0
    if afresh:
        LIVE.write_bytes(b"")
        assert main(["rebuild"]) == 0
    sql(f"INSERT INTO people (user_id) VALUES ({USER})")
    assert main(["backup", "later.db"]) == main(["restore", "later.db"]) == 0
    assert sql(f"SELECT 1 FROM people WHERE user_id = {USER}")
    assert main(["restore", str(BACKUP)]) == 0
    assert not sql(f"SELECT 1 FROM seats WHERE user_id = {USER}")


def test_a_damaged_log_stops_a_restore_and_an_erasure_and_is_named(capsys):
    erasure.log_path(LIVE).write_bytes(b"\xff" * 5000)
    for arguments in (["restore", str(BACKUP)], ["erase", "--server", str(SERVER)]):
        assert main(arguments) == 1
        assert "fives.erasures, cannot be used" in capsys.readouterr().err
    assert sql("SELECT id, ending FROM games") == sql("SELECT id, ending FROM games", BACKUP)


def test_erasing_a_person_resigns_their_game_and_costs_other_games_no_time():
    ((game,),) = sql(
        f"SELECT id FROM games JOIN seats ON game_id = id WHERE user_id = {USER} AND ending IS NULL"
    )
    clocks = f"SELECT due_at, alive_at FROM games, uptime WHERE ending IS NULL AND id != {game}"
    assert main(["erase", "--user", str(USER)]) == 0
    assert sql(f"SELECT 1 FROM placings JOIN results ON id = result_id WHERE game_id = {game} AND resigned")
    assert sql(clocks) == sql(clocks, BACKUP) != []


def test_erase_is_refused_while_the_bot_runs(capsys):
    with sole_use(LIVE):
        assert main(["erase", "--user", str(USER)]) == 1
    assert "Stop that one first" in capsys.readouterr().err
    assert LIVE.read_bytes() == BACKUP.read_bytes()


def test_an_id_of_the_wrong_kind_erases_nothing_even_in_a_restore(capsys):
    for arguments in (["--user", str(SERVER)], ["--server", str(USER)]):
        assert main(["erase", *arguments]) == 0
        assert capsys.readouterr().out.startswith("Nothing is stored")
    assert main(["restore", str(BACKUP)]) == 0
    assert holding(USER) == holding(SERVER) == ["fives.db"]


@pytest.mark.parametrize(
    "arguments", ["", "--server 0", "--user @di", f"--user {2**63}", "--user 1 --server 1"]
)
def test_erase_needs_exactly_one_id(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["erase", *arguments.split()])


@pytest.mark.skipif(sys.platform == "win32", reason="SQLite reads SQLITE_TMPDIR only on Unix")
def test_an_erasure_puts_no_file_in_the_systems_temporary_folder():
    """SQLite unlinks such a file at once, so only the folder's time tells of it."""
    sql("CREATE TABLE more_than_the_cache AS SELECT zeroblob(3000000)")
    (temporary := Path("tmp").resolve()).mkdir()
    os.utime(temporary, (0, 0))
    command = [sys.executable, ROOT / "bot.py", "erase", "--server", str(SERVER)]
    subprocess.run(command, env=os.environ | {"SQLITE_TMPDIR": str(temporary)}, check=True)
    assert temporary.stat().st_mtime == 0
    assert (sql("SELECT erased FROM upkeep"), sql("PRAGMA journal_mode")) == ([(0,)], [("wal",)])


@pytest.mark.parametrize(("keep", "days"), [(3, 3), (0, 7)])
def test_the_copies_of_an_upgrade_and_a_restore_last_as_long_as_a_daily_backup(keep, days):
    assert main(["rebuild"]) == 0
    (own := Path("fives.db.mine.bak")).touch()
    for path in (LIVE, own):
        os.utime(path, (0, 0))
    assert main(["restore", str(BACKUP)]) == 0
    Path("fives.db.replaced.1.bak-wal").touch()
    copies = set(Path().glob("*.bak*"))
    made = [date.fromtimestamp(path.stat().st_mtime) for path in copies - {own}]
    assert {"fives.db.format-3.1.bak", "fives.db.replaced.1.bak"} < {path.name for path in copies}
    assert min(made) > date(2000, 1, 1)  # The replaced file's age counts from the restore.
    backups.expire_baks(LIVE, min(made) + timedelta(days - 1), keep)
    assert set(Path().glob("*.bak*")) == copies
    backups.expire_baks(LIVE, max(made) + timedelta(days), keep)
    assert list(Path().glob("*.bak*")) == [own]
