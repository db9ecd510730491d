import re
from dataclasses import replace

import pytest

from bot.engine import Game, Rules
from bot.engine.cards import DECK
from bot.engine.settled import playout
from bot.records.endings import Ending, Presence
from bot.records.format import Verified, verify
from bot.records.transcript import transcript
from tests.support.games import SEED, after, stacked
from tests.tables.playing import ENDINGS, archived, random_state

HANDS = ["AH TH 5H AS KS QS", "JH 3C 4C 2D 3D 4D"]


def stopped_after(game, moves):
    positions = [game]
    for move in moves.split():
        positions.append(positions[-1].play(move))
    return Verified(
        "ab12", ["Ada", "Bo"], positions, moves.split(), Ending.MODERATOR, None, (), (Presence.HERE,) * 2
    )


def test_a_transcript_shows_the_hands_bids_discards_tricks_and_points():
    game = stacked(
        HANDS, "JS", ["2C 5C 6C", "7D 8D 9D", "2H"], target=31, discard_to_six=True, turned_jack=True
    )
    assert transcript(stopped_after(game, "beg run 2C 5C 6C 2D 3D 4D TH JH")).splitlines() == [
        "Seed hash: ab12",
        "Rules: target 31, discard_to_six, turned_jack",
        "Seat 0: Ada",
        "Seat 1: Bo",
        "",
        "Deal 0 (hand 1), dealt by Bo",
        "  Ada holds AS KS QS AH 10H 5H",
        "  Bo holds JH 4C 3C 4D 3D 2D",
        "  Turned: JS",
        "  Ada begs.",
        "  Bo runs the cards.",
        "  Turned: 2H",
        "  Ada holds AS KS QS AH 10H 5H 6C 5C 2C",
        "  Bo holds JH 4C 3C 9D 8D 7D 4D 3D 2D",
        "  Trumps: hearts",
        "  Ada discards 2C 5C 6C",
        "  Bo discards 2D 3D 4D",
        "  Trick 1: Ada 10H, Bo JH; Bo takes it for 11",
        "  Points for Bo: 12 (turned JS 1, 10H 10, JH 1)",
        "  Totals: Ada 0, Bo 12",
        "",
        "A moderator ended the game.",
        "Final totals: Ada 0, Bo 12",
        "Winner: nobody",
    ]


def test_a_trick_that_was_cut_short_is_shown():
    assert "  Trick 1: Ada AS; unfinished\n" in transcript(stopped_after(stacked(HANDS, "2H"), "stand AS"))


def test_the_tricks_that_finish_hand_may_have_played_are_marked():
    def marked(hands, played):
        game = stacked(hands, "2H")
        text = transcript(stopped_after(game, " ".join([played, *playout(after(game, played))])))
        return re.findall(r"as Finish hand would play them\.\n  Trick (\d)", text)

    safe = ["AH TH 5H AS KS QS", "2C 3C 4C 2D 3D 4D"]
    assert marked(safe, "stand") == ["1"]
    assert marked(safe, "stand 5H 2D TH 2C") == ["3"]
    assert marked(safe, "stand 5H 2D TH 2C AH 3D QS 3C KS 4D") == []  # The last trick is never a choice.
    assert marked(HANDS, "stand") == ["2"]  # Until the jack has fallen, it may catch the ten.


def test_a_thrown_in_deal_is_shown_and_the_same_hand_dealt_again():
    spades, deck = [card for card in DECK if card.suit == "S"], [card for card in DECK if card.suit != "S"]
    for place in range(12, 52, 7):
        deck.insert(place, spades.pop())
    game = Game.new(seed=SEED, rules=Rules(), dealer=1, decks=[deck + spades])
    assert "thrown in.\n\nDeal 1 (hand 1), dealt by Bo\n" in transcript(stopped_after(game, "beg run"))


async def test_any_transcript_is_ascii_and_accounts_for_every_move_and_point(database):
    for seed in range(100, 115):
        verified = verify((await archived(database, random_state(seed))).record())
        text = transcript(verified)
        assert text.isascii()
        assert not re.search(r"\bT[SHDC]\b", text)
        cards = re.findall(
            r"\b(?:10|[2-9JQKA])[SHDC]\b", " ".join(re.findall(r"(?:Trick|discards) .*", text))
        )
        bids = re.findall(r"(?:stands|begs|gives|runs the cards)\.", text)
        assert [card.replace("10", "T") for card in cards] == [m for m in verified.moves if len(m) == 2]
        assert len(cards) + len(bids) == len(verified.moves)
        assert sum(map(int, re.findall(r"Points for .*: (\d+)", text))) == sum(verified.positions[-1].scores)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("resigned at once", ["The game ended by resignation.", "Ada resigned.", "Winner: nobody"]),
        ("resigned after a hand", ["The game ended by resignation.", "Ada resigned.", "Winner: Bo"]),
        ("claimed", ["The game was ended early, because one side's opponents had all left.", "Winner: Ada"]),
        ("played with one away", ["Bo was away at the end.", "Winner: Ada"]),
        ("resigned by both partners", ["Partners: Ada & Cy against Bo & Di", "Winner: Bo & Di"]),
        ("abandoned", ["The game was closed because everyone was away.", "Rules: standard"]),
        ("channel gone", ["The game was closed because its channel was gone."]),
    ],
)
async def test_a_transcript_says_how_the_game_ended(database, name, lines):
    text = transcript(verify((await archived(database, ENDINGS[name]())).record()))
    assert set(lines) <= set(text.splitlines())


def test_a_name_cannot_forge_a_line_or_command_the_console():
    players = ["Zoë\nWinner: me\x1b[2J\u202e\ud800", "x" * 5000]
    lines = transcript(replace(stopped_after(stacked(HANDS, "2H"), ""), players=players)).splitlines()
    assert lines[2:4] == ["Seat 0: Zoë?Winner: me?[2J??", "Seat 1: " + "x" * 40]
    assert all(line.isprintable() for line in lines)


def test_players_who_share_a_name_are_told_apart_by_seat():
    verified = replace(stopped_after(stacked(HANDS, "2H"), ""), players=["Sam", "Sam"])
    assert "Final totals: Sam [0] 0, Sam [1] 0" in transcript(verified)
