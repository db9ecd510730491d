from tests.tables.conftest import database  # noqa: F401
