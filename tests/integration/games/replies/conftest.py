import pytest


@pytest.fixture(autouse=True)
def takes_replies(reply_address):
    """Every test here has a site that takes replies."""
