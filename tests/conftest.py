import pytest
from django.core.cache import cache

pytest_plugins = [
    "tests.fixtures.database",
    "tests.fixtures.interpreter",
    "tests.fixtures.leagues",
    "tests.fixtures.mail",
    "tests.fixtures.microsoft",
    "tests.fixtures.people",
    "tests.fixtures.servers",
    "tests.fixtures.sweeps",
]


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()
