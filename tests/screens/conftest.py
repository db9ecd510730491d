"""After a change that players should see: `pytest tests/screens --snapshot-update`, and read the diff."""

import random

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from bot.ui.incoming import boundary
from tests.support.album import Album


class TextFile(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


@pytest.fixture
def few_guesses():
    """The saved screens show what a full search finds."""


@pytest.fixture
def album(club, monkeypatch):
    """Computers and the clock make the same moves in every run."""
    seed = random.Random.seed
    monkeypatch.setattr(random.Random, "seed", lambda rng, start=None: seed(rng, start or 0))
    # A deferral's timer would move the simulated clock on a slow machine, and so every time that is shown.
    monkeypatch.setattr(boundary, "DEFER_AFTER", 600)
    return Album(club)


@pytest.fixture
def saved(snapshot):
    return snapshot.use_extension(TextFile)
