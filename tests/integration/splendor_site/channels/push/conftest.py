from datetime import UTC, datetime

import pytest

from splendor_site.channels.push import devices
from tests.support.days import Days

MONDAY = datetime(2030, 3, 4, 12, tzinfo=UTC)


@pytest.fixture
def days(db, time_machine):
    return Days(time_machine, MONDAY)


@pytest.fixture
def phone(days, ben, push_service):
    """Ben's, for all his games."""
    devices.add(devices.Owner(ben), **push_service.browser.subscription)
    return push_service
