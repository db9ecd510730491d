from tests.cogs.conftest import blank_pictures  # noqa: F401
