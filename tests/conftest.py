import pytest
from django.core.cache import cache

pytest_plugins = [
    "tests.fixtures.database",
    "tests.fixtures.leagues",
    "tests.fixtures.mail",
    "tests.fixtures.microsoft",
    "tests.fixtures.people",
    "tests.fixtures.servers",
]


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


def pytest_collection_modifyitems(items):
    for item in items:
        uses_database = {"db", "transactional_db"} & set(item.fixturenames)
        if not (uses_database or item.get_closest_marker("django_db")):
            item.add_marker("pure")
