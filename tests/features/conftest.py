import io

import pytest
from PIL import Image

from bot.ui.pictures import painter
from tests.store.conftest import db  # noqa: F401


@pytest.fixture(autouse=True)
def blank_pictures(monkeypatch):
    """No test here looks at pixels. tests/screens and tests/ui draw every kind of picture."""
    file = io.BytesIO()
    Image.new("P", (1, 1)).save(file, "PNG")
    monkeypatch.setattr(painter, "_drawn", lambda picture: file.getvalue())
