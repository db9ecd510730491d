import gc
import itertools
import logging
import random
import secrets
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from discord import app_commands

from bot.client import create_bot
from bot.club.daily import choosing
from bot.engine import Game
from bot.engine.shuffle import SEED_BYTES
from bot.features import load_features
from bot.features.daily import rules as daily_rules
from bot.settings import Settings
from bot.store import database, migrations
from bot.tables.formats import FORMATS, Kind, format_of
from bot.tables.worker import Worker
from bot.ui.delivery import plan
from bot.ui.words import CATALOGUES
from tests.support import daily, thinking
from tests.support.club import Club, Complaints
from tests.support.simulated import Simulation, quick_copy

load_features()


def pytest_collection_finish():
    """Collections that walked every imported module again and again took a good part of the run."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True)
def no_chance(monkeypatch):
    """Every `random.Random()` with no seed gets the same one, whichever task or thread asks first."""
    seed = random.Random.seed
    monkeypatch.setattr(random.Random, "seed", lambda rng, a=None: seed(rng, 61 if a is None else a))


@pytest.fixture(autouse=True)
def deal(monkeypatch):
    """Seeds are fixed, so that a failure repeats. `deal(wanted)` picks the next game's by its first deal."""
    rng, chosen = random.Random(61), []
    new_game = Game.new  # A test may replace it with a game of its own.

    def rich_seed():
        """Its first deal is full of points, which keeps a game to 11 short."""
        while True:
            first = new_game(2, seed=(seed := rng.randbytes(32))).deal
            if max(sum(card.points(first.trumps) for card in hand) for hand in first.hands) >= 14:
                return seed

    def draw(size=None, otherwise=secrets.token_bytes):
        if size != SEED_BYTES:
            return otherwise(size)
        return chosen.pop() if chosen else rich_seed()

    monkeypatch.setattr(secrets, "token_bytes", draw)

    def choose(wanted, players=2, **options):
        seeds = (number.to_bytes(32, "big") for number in itertools.count(1))
        chosen.append(next(seed for seed in seeds if wanted(Game.new(players, seed=seed, **options))))

    return choose


@pytest.fixture
def settings(tmp_path, monkeypatch):
    # Else the route of an edit depends on the machine's speed.
    monkeypatch.setattr(plan, "TOKEN_SECONDS", 0)
    return Settings.from_env(
        {
            "ALLFIVES_DATABASE": str(tmp_path / "allfives.db"),
            "ALLFIVES_COMPUTER_PAUSE": "0",
            "ALLFIVES_REQUESTS_PER_SECOND": "100000",
        }
    )


@pytest.fixture
def open_hands(monkeypatch):
    """No hand is ever settled, for a test in which each turn must be one that the clock can take."""
    monkeypatch.setattr("bot.tables.state.why_settled", lambda game: None)


@pytest.fixture
def timed_alone(monkeypatch):
    """A game against computers has a clock and pauses, which one person can then try alone."""
    monkeypatch.setitem(FORMATS, Kind.RANKED, replace(FORMATS[Kind.RANKED], timed=True))
    format_of.cache_clear()
    yield
    format_of.cache_clear()


@pytest.fixture
def quick_daily(monkeypatch):
    """The daily takes its first five candidates."""
    for module in (daily_rules, choosing):
        monkeypatch.setattr(module, "choose_deals", daily.first_five)


@pytest.fixture
def few_guesses(monkeypatch):
    """Each search tries far fewer deals."""
    for (module, name), work in thinking.LESS_WORK.items():
        monkeypatch.setattr(module, name, work)


@pytest.fixture
def quick_thinking(monkeypatch, few_guesses):
    """Searches are short, and run in the test's process."""
    monkeypatch.setattr(Worker, "run", thinking.in_this_process)


@pytest.fixture
def real_workers(monkeypatch, quick_thinking):
    """Searches run in full after all, in processes of their own."""
    monkeypatch.setattr(Worker, "run", thinking.IN_A_WORKER)


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.DEBUG, "bot")
    complaints = Complaints()
    logging.getLogger().addHandler(complaints)
    yield complaints
    logging.getLogger().removeHandler(complaints)


@pytest.fixture(scope="session")
def translated_commands():
    """By the folder of catalogues and the group's name. A test that edits a catalogue empties it."""
    return {}


@pytest.fixture(scope="session")
def empty_database():
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as db:
        migrations.migrate(db)
        yield db


@pytest.fixture
def quick_disk(monkeypatch, empty_database):
    """A commit does not wait for the disk, and a new database is a copy of one that was migrated once."""
    connect = database._connect

    def without_syncs(path):
        db = connect(path)
        db.execute("PRAGMA synchronous = OFF")
        return db

    def copy_or_migrate(db):
        if not migrations.version_of(db):
            empty_database.backup(db)
        migrations.migrate(db)

    monkeypatch.setattr(database, "_connect", without_syncs)
    monkeypatch.setattr(database, "migrate", copy_or_migrate)


@pytest.fixture
def quick_start(monkeypatch, quick_disk, translated_commands):
    """The bot's commands are translated once for all tests."""
    translate = app_commands.Group.get_translated_payload

    async def translated_once(group, tree, translator):
        if (key := (CATALOGUES, group.name)) not in translated_commands:
            translated_commands[key] = await translate(group, tree, translator)
        return quick_copy(translated_commands[key])

    monkeypatch.setattr(app_commands.Group, "get_translated_payload", translated_once)


@pytest.fixture
async def env(settings, quick_start, quick_thinking):
    simulation = Simulation(create_bot(settings), settle_timeout=40)
    try:
        await simulation.start()
        yield simulation
    finally:
        client = simulation.bot
        await simulation.shutdown()
        await client.close()


@pytest.fixture
async def club(log, env, settings):
    opened = Club(env, settings, log)
    await opened.settle()
    yield opened
    opened.audit()
