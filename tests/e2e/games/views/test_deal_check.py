import subprocess

from tests.support.games import play_out
from tests.support.page_reader import by_link
from tests.support.processes import program


def test_the_printed_command_gives_the_hash_that_was_shown_from_the_start(game):
    program("the deal check", "shasum")
    before = by_link(game, 0).text("#about")
    page = by_link(play_out(game), 0).follow("Check the deal")
    assert "The check passed" in page.text()
    printed = subprocess.check_output(["sh", "-c", page.text("pre")], text=True)
    assert printed.split()[0] == game.deal_hash
    assert game.deal_hash in before
