import hashlib
import json
from pathlib import Path

import pytest

from bot.records.format import MAX_BYTES, BadRecord, verify
from bot.records.transcript import transcript
from tests.tables.playing import ENDINGS, PEOPLE, archived, dealt, played, random_state

SOUND = (Path(__file__).parents[1] / "tables" / "format_1" / "record.json").read_text(encoding="utf-8")
FIELDS = json.loads(SOUND)


def altered(**changes):
    """The sound record, with each field replaced or, for `...`, left out."""
    return json.dumps({key: value for key, value in (FIELDS | changes).items() if value is not ...}).encode()


def fault(data, shown_hash=None):
    with pytest.raises(BadRecord) as caught:
        verify(data, shown_hash)
    return str(caught.value)


async def check_round_trip(database, state):
    game = await archived(database, state)
    verified = verify(game.record(), hashlib.sha256(state.seed).hexdigest())
    assert verified.positions[-1] == state.game
    assert (verified.ending, verified.winners) == (state.table.ending, game.table.result.winners)
    assert verified.winners == game.table.result.winners
    assert list(verified.seats) == state.table.presences
    assert json.loads(game.record()).keys() > FIELDS.keys()


@pytest.mark.parametrize("name", ENDINGS)
async def test_the_record_of_every_ending_verifies(database, name):
    await check_round_trip(database, ENDINGS[name]())


async def test_records_verify_under_any_house_rules(database):
    for seed in range(24):
        await check_round_trip(database, random_state(seed))


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_a_lively_game_verifies_only_as_a_lively_game(database, players):
    state = played(dealt(PEOPLE[:players], target=41, lively=True))
    record = (await archived(database, state)).record()
    assert verify(record).positions[-1] == state.game
    assert "Rules: lively, target 41" in transcript(verify(record))
    assert "is illegal" in fault(record.replace(b'"lively": true', b'"lively": false'))


async def test_the_record_of_any_other_game_has_only_the_rules_that_older_releases_know(database):
    record = (await archived(database, ENDINGS["played"]())).record()
    assert list(json.loads(record)["rules"]) == list(FIELDS["rules"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_record_is_read_as_an_editor_saves_it(encoding, newline):
    text = json.dumps(FIELDS, indent=4, ensure_ascii=False, sort_keys=True).replace("\n", newline)
    assert not text.isascii()
    assert verify(text.encode(encoding)) == verify(SOUND.encode())


def test_a_game_played_out_needs_only_the_core_fields():
    extras = dict.fromkeys(("game", "seed_hash", "ending", "computers", "resigned", "away"), ...)
    assert verify(altered(**extras)) == verify(SOUND.encode())


def test_a_record_says_the_same_with_or_without_its_winners():
    assert "winners" not in FIELDS
    assert verify(altered(winners=[1])) == verify(SOUND.encode())
    assert verify(SOUND.encode()).winners == (1,)


async def rewritten(database, name, **changes):
    """As `altered`, for the record of one of the endings."""
    fields = json.loads((await archived(database, ENDINGS[name]())).record())
    return altered(**fields | changes)


async def test_an_abort_has_no_winner_but_verifies_as_the_first_release_wrote_it(database):
    assert verify(await rewritten(database, "resigned at once")).winners == ()
    assert verify(await rewritten(database, "resigned at once", winners=..., winner=1)).winners == (1,)
    assert '"winner" is wrong' in fault(await rewritten(database, "resigned at once", winners=...))


async def test_a_record_cannot_give_the_win_to_someone_who_left(database):
    data = await rewritten(database, "resigned after a hand", winners=[0], winner=0)
    assert '"winners" is wrong' in fault(data)


async def test_a_claim_needs_every_opponent_to_have_left(database):
    verified = verify(await rewritten(database, "claimed"))
    assert (verified.ending, verified.winners) == ("claimed", (0,))
    for away in ([], [0, 1]):
        assert "does not fit the seats" in fault(await rewritten(database, "claimed", away=away))


def test_the_shown_hash_may_be_pasted_in_capitals_or_with_spaces():
    shown = FIELDS["seed_hash"]
    assert verify(SOUND.encode(), f" {shown[:32].upper()}\n{shown[32:]} ").seed_hash == shown


def test_a_seed_that_is_not_the_one_promised_is_refused():
    assert "not the one that the table showed" in fault(SOUND.encode(), "0" * 64)
    assert "not the one that the table showed" in fault(SOUND.encode(), "")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 2}, '"format" is not 1'),
        ({"format": True}, '"format" must be a whole number'),
        ({"seed": ...}, '"seed" is missing'),
        ({"seed": "zz" * 32}, "64 hexadecimal digits"),
        ({"seed": "00" * 31}, "64 hexadecimal digits"),
        ({"seed": "00" * 32}, 'not the "seed_hash" in the file'),
        ({"players": ["Ada"]}, "2 to 4 names"),
        ({"players": ["Ada", 7]}, 'Item 2 of "players"'),
        ({"rules": {"jokers": True}}, 'unknown field, "jokers"'),
        ({"rules": {"target": 5}}, "target must be"),
        ({"rules": {"peg": 1}}, "peg must be true or false"),
        ({"rules": FIELDS["rules"] | {"target": 121}}, "before the game is over"),
        ({"dealer": 1 - FIELDS["dealer"]}, '"dealer" is wrong'),
        ({"moves": ["run", *FIELDS["moves"][1:]]}, "Move 1 (run) is illegal"),
        ({"moves": ["\x1b[2J"]}, 'Move 1 ("\\u001b[2J") is illegal'),
        ({"moves": [["stand"]]}, 'Item 1 of "moves"'),
        ({"moves": FIELDS["moves"][:-1]}, "before the game is over"),
        ({"moves": [*FIELDS["moves"], "AS"]}, "the game is over"),
        ({"scores": FIELDS["scores"][::-1]}, f"the moves give {FIELDS['scores']}"),
        ({"winner": 1 - FIELDS["winner"]}, '"winner" is wrong'),
        ({"winner": bool(FIELDS["winner"])}, '"winner" is wrong'),
        ({"winner": ...}, '"winner" is wrong'),
        ({"winners": [0]}, "the seats placed first are [1]"),
        ({"winners": [0, 1]}, '"winners" is wrong'),
        ({"winners": [1, 1]}, '"winners" is wrong'),
        ({"winners": [], "winner": None}, '"winners" is wrong'),
        ({"winners": [True]}, 'Item 1 of "winners"'),
        ({"winners": [1], "winner": 0}, '"winner" is wrong'),
        ({"ending": "claimed"}, "the moves play the game to its end"),
        ({"ending": "resigned"}, "the moves play the game to its end"),
        ({"ending": "expired"}, '"ending" must be one of'),
        ({"resigned": [0]}, "does not fit the seats"),
        ({"away": [2]}, "a seat that does not exist"),
        ({"away": [0], "computers": [0]}, "listed twice"),
    ],
)
def test_the_fault_in_an_altered_record_is_named(changes, words):
    assert words in fault(altered(**changes))


def test_of_several_faults_the_first_is_named():
    moves = list(FIELDS["moves"])
    moves[5] = moves[9] = "give"
    assert fault(altered(moves=moves, scores=[0, 0], winner=None)).startswith("Move 6 ")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(SOUND.encode()[:200], "not JSON: see line", id="cut short"),
        pytest.param(b"[1]", "should be one object", id="array"),
        pytest.param(b"\x89PNG\r\n\x1a\n", "not UTF-8", id="picture"),
        pytest.param(b'{"winner": 0, "winner": 1}', '"winner" appears twice', id="repeated"),
        pytest.param(b'{"format": ' + b"9" * 100_000 + b"}", "too long", id="long number"),
        pytest.param(SOUND.encode() + b" " * MAX_BYTES, "too large", id="oversized"),
        pytest.param(b"[" * 400_000 + b"]" * 400_000, "nested too deep", id="deep arrays"),
        pytest.param(b'{"a":' * 190_000, "nested too deep", id="deep objects"),
    ],
)
def test_a_file_that_is_no_record_is_refused(data, words):
    assert words in fault(data)
