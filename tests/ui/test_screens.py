"""Every position fits Discord's limits, whatever the rules and the names."""

import itertools
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.engine import HOYLE, Rules
from bot.features.history.screens import history_screen
from bot.features.history.store import PastGame
from bot.features.play.screens.hand import hand_screen
from bot.features.play.screens.rules import rules_screen
from bot.features.play.screens.table import table_screen
from bot.records.endings import Presence
from bot.sentences import Sentence
from bot.store.games import SeatRow
from bot.tables.place import Place
from bot.tables.table import Seat, Table
from bot.ui.screen import Button, OnePerson, rows
from bot.ui.words import ENGLISH, codes, every_language
from tests.store.made_up import result
from tests.support.club import parts
from tests.support.games import random_game

# Each character of these doubles when it is escaped.
LONGEST_NAMES = ["*" * 32, "_" * 32, "@" * 32, "|" * 32]


def table_for(players, rules):
    seats = tuple(Seat(10**18 + n, name) for n, name in enumerate(LONGEST_NAMES[:players]))
    ids = {"id": 10**6, "place": Place.own(10**18, 10**18), "host_id": 10**18}
    return Table(**ids, rules=rules, seats=seats, seed_hash="f" * 64, due_at=2e9)


def assert_fits(screen):
    items = parts(SimpleNamespace(components=screen.view(b"png").to_components()))
    ids = [item["custom_id"] for item in items if "custom_id" in item]
    assert len(items) <= 40
    assert sum(len(item.get("content", "")) for item in items) <= 4000
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    assert all(len(item.get("label", "")) <= 80 for item in items)


@pytest.mark.parametrize("rules", [Rules(), HOYLE])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("say", every_language(), ids=codes())
def test_every_screen_of_a_game_fits_in_a_message(say, players, rules):
    lobby = table_for(players, rules)
    away = tuple(replace(seat, presence=Presence.AWAY) for seat in lobby.seats[1:])
    table = replace(lobby, started=True, seats=(lobby.seats[0], *away), pause_votes=frozenset({0}))
    assert_fits(table_screen(say, lobby, None))
    assert_fits(rules_screen(say, rules, Sentence("{rules} at this table")))
    for game in itertools.islice(random_game(players, players, rules), 150):
        if game.winner is not None:
            break
        assert_fits(table_screen(say, table, game.view()))
        assert_fits(hand_screen(say, table, game.view(0), in_dm=True).open_for(OnePerson(10**18)))


@pytest.mark.parametrize("say", every_language(), ids=codes())
def test_a_full_page_of_history_fits(say):
    seats = [SeatRow(n, name, False) for n, name in enumerate(LONGEST_NAMES, 1)]
    left = replace(result([1, 2, 3, 4], (121, 120), left=(1, 3)), ended_at=2e9, voided=True)
    games = [PastGame(10**6 + n, left, seats) for n in range(11)]
    assert_fits(history_screen(say, games, "mine", 1))


def test_the_public_table_refuses_a_seats_view():
    with pytest.raises(ValueError, match="public"):
        table_screen(ENGLISH, table_for(2, Rules()), next(random_game(1)).view(0))


@pytest.mark.parametrize(
    ("count", "lengths"), [(0, []), (6, [3, 3]), (9, [3, 3, 3]), (21, [4, 3, 4, 3, 4, 3])]
)
def test_cards_are_laid_in_even_rows(count, lengths):
    assert [len(row.buttons) for row in rows([Button("", "")] * count)] == lengths
