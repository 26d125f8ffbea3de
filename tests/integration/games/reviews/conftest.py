import pytest

from tests.support.games import play_out


@pytest.fixture
def finished(game):
    return play_out(game)
