import asyncio
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from bot.features.ranking import store as ranking_store
from bot.store import files, games, people, results
from bot.store.database import GATHER_SECONDS, Database
from bot.store.files import StoreError, back_up, examine, recognise
from bot.store.migrations import MIGRATIONS
from tests.store.made_up import ADA, BO, GUILD, derived, finish, opened, result

FORMAT = len(MIGRATIONS)


def sql(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def contents(path):
    return path.read_bytes()


async def reopen(path):
    database = Database(path)
    try:
        await database.open()
    finally:
        await database.close()


@pytest.fixture
async def used(database):
    """The path of a closed database that holds one result."""
    await database.write(finish, [ADA, BO])
    await database.close()
    return database.path


def overwrite_root(path, name):
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = db.execute(query, (name,)).fetchone()
    data = contents(path)
    path.write_bytes(data[: (page - 1) * size] + bytes(size) + data[page * size :])


def replace_last(path, old, new):
    path.write_bytes(new.join(contents(path).rsplit(old, 1)))


DAMAGE = {
    "a page of results": lambda path: overwrite_root(path, "results"),
    "a page of moves": lambda path: overwrite_root(path, "log"),
    "a page of an index": lambda path: overwrite_root(path, "seats_by_user"),
    "an index that disagrees": lambda path: sql(
        path,
        "PRAGMA writable_schema = ON; UPDATE sqlite_master"
        " SET sql = 'CREATE INDEX seats_by_user ON seats (name, game_id)' WHERE name = 'seats_by_user'",
    ),
    "a garbled schema": lambda path: replace_last(
        path, b"CREATE TABLE seats", b"CREATE \xff\xfe\xff\xfe\xff seats"
    ),
    "cut short": lambda path: path.write_bytes(contents(path)[:-8192]),
}


@pytest.fixture(params=DAMAGE)
def damaged(used, request):
    DAMAGE[request.param](used)
    return used


@pytest.fixture
def add_migration():
    yield MIGRATIONS.append
    del MIGRATIONS[FORMAT:]


async def test_a_new_database_has_the_latest_format_and_syncs_every_commit(database, path):
    def pragmas(db):
        return [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]

    assert recognise(path) == FORMAT
    assert await database.write(pragmas) == ["wal", 2]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_its_owner_can_read_a_database_or_its_backup(used, tmp_path):
    back_up(used, tmp_path / "copy.db")
    assert used.stat().st_mode & 0o077 == (tmp_path / "copy.db").stat().st_mode & 0o077 == 0


async def test_opening_a_current_database_changes_nothing_and_makes_no_backup(used):
    old = contents(used)
    await reopen(used)
    assert contents(used) == old
    assert not list(used.parent.glob("*.bak"))


async def test_a_backup_precedes_a_migration(used, add_migration):
    old = dump(used)
    add_migration("DELETE FROM totals")
    await reopen(used)
    (backup,) = used.parent.glob("*.bak")
    assert (recognise(backup), recognise(used)) == (FORMAT, FORMAT + 1)
    assert dump(backup) == old != dump(used)


async def test_a_failing_migration_leaves_the_file_as_it_was(used, add_migration):
    old = contents(used)
    add_migration("CREATE TABLE extra (x); DELETE FROM totals; SELECT * FROM nowhere")
    with pytest.raises(StoreError, match="nowhere"):
        await reopen(used)
    assert contents(used) == old


async def test_a_migration_that_keeps_failing_makes_a_new_backup_only_of_new_data(used, add_migration):
    async def backups_after_a_start():
        with pytest.raises(StoreError, match="nowhere"):
            await reopen(used)
        return sorted(used.parent.glob("*.bak"))

    add_migration("SELECT * FROM nowhere")
    assert [len(await backups_after_a_start()) for _ in range(3)] == [1, 1, 1]
    sql(used, "UPDATE totals SET points = 62")
    assert [len(await backups_after_a_start()) for _ in range(2)] == [2, 2]
    first, second = await backups_after_a_start()
    assert dump(first) != dump(second) == dump(used)


async def test_a_migration_is_kept_when_the_next_one_fails(used, add_migration):
    add_migration("CREATE TABLE kept (x)")
    add_migration("CREATE TABLE lost (x); SELECT * FROM nowhere")
    with pytest.raises(StoreError):
        await reopen(used)
    assert recognise(used) == FORMAT + 1
    assert [line for line in dump(used) if "(x)" in line] == ["CREATE TABLE kept (x);"]


async def test_a_database_from_a_newer_release_is_refused_untouched(used):
    sql(used, f"PRAGMA user_version = {FORMAT + 1}")
    old = contents(used)
    with pytest.raises(StoreError, match="newer release"):
        await reopen(used)
    assert contents(used) == old


@pytest.mark.parametrize("version", [0, 1, 99])
async def test_another_programs_database_is_refused_untouched(path, version):
    sql(path, f"CREATE TABLE games (x); PRAGMA user_version = {version}")
    old = contents(path)
    with pytest.raises(StoreError, match="another program's"):
        await reopen(path)
    assert contents(path) == old
    assert list(path.parent.iterdir()) == [path]


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_bytes(b"milk, eggs\n" * 50)
    with pytest.raises(StoreError, match="not a database"):
        await reopen(notes)
    assert contents(notes) == b"milk, eggs\n" * 50


async def test_a_folder_is_refused_by_name(tmp_path):
    with pytest.raises(StoreError, match=tmp_path.name):
        await reopen(tmp_path)


async def test_a_write_that_fails_keeps_nothing_and_spoils_no_other(database):
    def half_done(db):
        people.prefer(db, ADA, dms=False, auto_play=True)
        raise LookupError

    failed, _ = await asyncio.gather(
        database.write(half_done),
        database.write(people.prefer, BO, dms=False, auto_play=True),
        return_exceptions=True,
    )
    assert isinstance(failed, LookupError)
    assert await database.read(people.preferences, ADA) == people.Preferences(True, False, True)
    assert await database.read(people.preferences, BO) == people.Preferences(False, True, True)


async def test_a_transaction_is_one_trip_to_the_thread_that_aiosqlite_itself_uses(database):
    """Fails if aiosqlite changes the private `_execute`."""
    finished = threading.Event()

    def work(db):
        people.prefer(db, ADA, dms=False, auto_play=True)
        db.set_trace_callback(lambda statement: statement == "COMMIT" and finished.set())
        return threading.get_ident()

    writing = asyncio.ensure_future(database.write(work))
    await asyncio.sleep(0)
    assert finished.wait(30)  # The event loop is blocked, so there can be no second trip.
    await database._writer.create_function("thread", 0, lambda: str(threading.get_ident()))
    ((thread,),) = await database._writer.execute_fetchall("SELECT thread()")
    assert await writing == int(thread) != threading.get_ident()


async def test_a_second_result_for_one_game_is_refused_and_counts_for_nothing(database):
    game_id = await database.write(finish, [ADA, BO])
    counted = await database.read(derived)
    with pytest.raises(StoreError):
        await database.write(results.record, game_id, GUILD, result([ADA, BO]))
    assert await database.read(derived) == counted


async def test_a_channel_holds_one_open_game(database):
    first = await database.write(opened, [ADA, BO])
    with pytest.raises(StoreError):
        await database.write(opened, [ADA, BO])
    await database.write(games.end, first, "moderator")
    assert await database.write(opened, [ADA, BO]) > first


async def test_a_closed_database_says_so(database):
    await database.close()
    with pytest.raises(StoreError, match="not open"):
        await database.read(games.open_ids)


async def test_a_backup_made_while_running_restores_every_commit(database, tmp_path):
    await database.write(finish, [ADA, BO])
    back_up(database.path, tmp_path / "copies" / "copy.db")
    restored = Database(tmp_path / "copies" / "copy.db")
    await restored.open()
    try:
        assert (await restored.read(ranking_store.leaderboard, GUILD, ADA)).own.points == 61
    finally:
        await restored.close()


def test_a_backup_never_overwrites(used, tmp_path):
    (tmp_path / "copy.db").write_text("precious")
    with pytest.raises(StoreError, match="already exists"):
        back_up(used, tmp_path / "copy.db")
    assert (tmp_path / "copy.db").read_text() == "precious"


def test_examining_a_missing_database_does_not_create_it(path):
    assert "will be created" in examine(path)
    assert not path.parent.exists()


def test_examining_finds_damage(damaged):
    with pytest.raises(StoreError, match="is damaged"):
        examine(damaged)


def test_a_damaged_database_gives_no_backup(damaged, tmp_path):
    with pytest.raises(StoreError, match=f"{damaged.name} is damaged"):
        back_up(damaged, tmp_path / "copies" / "copy.db")
    assert not list(tmp_path.glob("copies/*"))


@pytest.mark.parametrize("large", [False, True])
async def test_a_start_on_a_damaged_database_says_so_and_changes_nothing(damaged, large, monkeypatch):
    if large:
        monkeypatch.setattr(files, "FULL_CHECK_BYTES", 0)
    old = contents(damaged)
    with pytest.raises(StoreError, match="is damaged"):
        await reopen(damaged)
    assert contents(damaged) == old


async def test_a_sound_database_starts_however_large(used, monkeypatch):
    monkeypatch.setattr(files, "FULL_CHECK_BYTES", 0)
    await reopen(used)
    assert "is sound" in examine(used)


async def test_small_writes_share_a_commit_and_one_that_fails_spoils_no_other(tmp_path):
    def fail(db):
        people.prefer(db, 2, dms=False)
        db.execute("SELECT * FROM nowhere")

    database, statements = Database(tmp_path / "a.db"), []
    await database.open()
    try:
        await database.write(lambda db: db.set_trace_callback(statements.append))
        statements.clear()
        first, failed, last = await asyncio.gather(
            database.write_small(people.prefer, 1, dms=False),
            database.write_small(fail),
            database.write_small(people.prefer, 3, dms=False),
            return_exceptions=True,
        )
        assert (first.dms, type(failed), last.dms, statements.count("COMMIT")) == (
            False,
            StoreError,
            False,
            1,
        )
        assert [(await database.read(people.preferences, user)).dms for user in (1, 2, 3)] == [
            False,
            True,
            False,
        ]
    finally:
        await database.close()


@pytest.mark.parametrize(("seconds", "commits"), [(60, 1), (0, 2)])
async def test_while_gathering_a_small_write_waits_for_the_next(tmp_path, monkeypatch, seconds, commits):
    database, statements, now = Database(tmp_path / "a.db"), [], 1000.0
    await database.open()
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: now)
    try:
        await database.write_small(people.prefer, 1, dms=False)
        await database.write(lambda db: db.set_trace_callback(statements.append))
        statements.clear()
        database.gather(seconds)
        writes = []
        for user in (2, 3):
            writes.append(asyncio.create_task(database.write_small(people.prefer, user, dms=False)))
            await database.read(people.preferences, user)
        now += GATHER_SECONDS * 2
        await asyncio.gather(*writes)
        assert statements.count("COMMIT") == commits
    finally:
        await database.close()


async def test_only_the_writer_checkpoints_and_an_erasure_leaves_the_log_empty(database, path):
    """Before 3.51.3, SQLite can lose commits if one connection checkpoints while another writes."""
    on_reader = []
    await database.read(lambda db: db.set_trace_callback(on_reader.append))
    await database.write(finish, [ADA, BO])
    await database.write(people.erase, ADA, 0)

    await database.scrub()

    assert [statement for statement in on_reader if "checkpoint" in statement] == []
    assert contents(path.with_name(f"{path.name}-wal")) == b""


async def test_too_old_a_sqlite_is_refused_at_a_start_and_by_check(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 4))
    with pytest.raises(StoreError, match=r"needs SQLite 3\.35\.5"):
        await reopen(path)
    with pytest.raises(StoreError, match=r"needs SQLite 3\.35\.5"):
        examine(path)
    assert not path.exists()
