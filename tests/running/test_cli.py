"""The subcommands that need no Discord. `tests/process` runs the others."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main

FORMAT_1 = Path(__file__).parents[1] / "tables" / "format_1"
(RECORD,) = FORMAT_1.glob("*.json")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ALLFIVES_DATABASE", "fives.db")


def test_verify_prints_the_hash_and_checks_one_that_is_given(capsys):
    digest = json.loads(RECORD.read_text())["seed_hash"]
    assert main(["verify", str(RECORD), "--hash", digest.upper()]) == 0
    assert digest in capsys.readouterr().out
    assert main(["verify", str(RECORD), "--hash", "0" * 64]) == 1
    assert "not the one that the table showed" in capsys.readouterr().err


def test_verify_says_when_there_is_no_such_file(capsys):
    assert main(["verify", "missing.json"]) == 1
    assert "missing.json cannot be read" in capsys.readouterr().err


def test_rebuild_restores_lost_totals(capsys):
    assert main(["rebuild"]) == 1
    assert "no database" in capsys.readouterr().err
    with closing(sqlite3.connect("fives.db", isolation_level=None)) as db:
        db.executescript((FORMAT_1 / "database.sql").read_text(encoding="utf-8"))
        totals = db.execute("SELECT * FROM totals").fetchall()
        db.execute("DELETE FROM totals")
        assert main(["rebuild"]) == 0
        assert db.execute("SELECT * FROM totals").fetchall() == totals != []


def test_backup_fails_on_a_damaged_database(capsys):
    with closing(sqlite3.connect("fives.db", isolation_level=None)) as db:
        db.executescript((FORMAT_1 / "database.sql").read_text(encoding="utf-8"))
    Path("fives.db").write_bytes(Path("fives.db").read_bytes()[:-4096] + bytes(4096))
    assert main(["backup", "copy.db"]) == 1
    assert "fives.db is damaged" in capsys.readouterr().err
    assert not list(Path().glob("copy*"))


def on_bare_python(*arguments):
    """With no third-party package."""
    launcher = Path(__file__).parents[2] / "bot.py"
    command = [sys.executable, "-E", "-S", launcher, *arguments]
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def test_verify_needs_only_a_bare_python():
    done = on_bare_python("verify", RECORD)
    assert (done.returncode, done.stderr) == (0, "")
    assert "The record is sound." in done.stdout


def test_on_a_bare_python_a_subcommand_says_what_to_install():
    done = on_bare_python("backup", "copy.db")
    (complaint,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "pip install -r requirements.txt" in complaint
