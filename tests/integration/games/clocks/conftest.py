from datetime import UTC, datetime

import pytest

from tests.support.days import Days

MONDAY = datetime(2030, 3, 25, 12, tzinfo=UTC)  # Europe's clocks go forward on the Sunday after.


@pytest.fixture(autouse=True)
def days(db, time_machine, pytestconfig):
    return Days(time_machine, MONDAY, looks=None if pytestconfig.getoption("full") else 8)
