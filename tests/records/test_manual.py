import doctest
import json
import re
from pathlib import Path

from bot.records.format import ENDINGS, verify
from bot.records.transcript import transcript
from tests.tables.playing import ADA, archived, dealt, resigned

MANUAL = Path(__file__).parents[2] / "docs" / "records.md"
TEXT = MANUAL.read_text(encoding="utf-8")
RECORD = (Path(__file__).parents[1] / "tables" / "format_1" / "record.json").read_bytes()


def test_the_manuals_shuffle_runs_as_shown():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, bool(attempted)) == (0, True)


async def test_the_manual_lists_every_field(database):
    written = json.loads((await archived(database, resigned(dealt(), ADA))).record())
    assert re.findall(r"^\| `(\w+)` \| (?:yes|no) \|", TEXT, re.MULTILINE) == list(written)


def test_the_manual_lists_every_ending():
    assert re.findall(r"^\| `(\w+)` \| [A-Z]", TEXT.split("| `ending` | Meaning")[1], re.MULTILINE) == [
        *ENDINGS
    ]


def test_the_manuals_transcript_is_what_verify_prints():
    (shown,) = re.findall(r"```text\n(Seed hash.*?)\n```", TEXT, re.DOTALL)
    start, end = shown.split("\n...\n")
    printed = transcript(verify(RECORD))
    assert (printed[: len(start)], printed[-len(end) :]) == (start, end)
