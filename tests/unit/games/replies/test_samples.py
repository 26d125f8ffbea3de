"""The messages in fixtures/ are invented, and their expectations are model-labelled."""

import json

import pytest

from games.replies.parsing import read
from splendor_site.mail.parsing import fingerprint, parse
from tests.unit.games.replies.mail import FIXTURES, fixture, played

EXPECTED = json.loads((FIXTURES / "expected.json").read_text())
QUOTED = """It is your turn in game 12 against Rowan.
Bank: white 4, blue 4, green 4, red 4, black 4, gold 5
Answer with one move, for example:
take black black
Or open https://example.com/games/12/ to see the table."""


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("line_end", [b"\r\n", b"\n"])
@pytest.mark.parametrize("sent", [None, QUOTED, "Some other mail that we sent to this seat."])
def test_each_sample_reads_as_expected(name, line_end, sent):
    letter = parse(fixture(name).replace(b"\r\n", line_end))
    ours = [fingerprint("Splendor game 12, turn 1: your move", sent, "")] if sent else []
    found = read(letter, ours)
    assert played(found) == EXPECTED[name]["move"]
    assert letter.machine != EXPECTED[name]["answer"]
    assert "take black black" not in found.moves
    assert not found.attempt
    assert not found.commands
    assert "games+k3y@example.com" in letter.recipients
