import pytest


@pytest.fixture(autouse=True)
def guarded(only_loopback):
    """No test here can reach Microsoft's real hosts."""
