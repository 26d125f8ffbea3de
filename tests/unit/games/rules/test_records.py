import json
from pathlib import Path

import pytest

from games.rules import BadRecord, Deal, check_record, replay

RECORDS = Path(__file__).parent / "records"
# The ending, its round, then prestige, cards and place by seat.
ENDINGS = {
    "prestige": ("prestige", 23, (11, 17, 10), (12, 10, 11), (2, 1, 3)),
    "fewest_cards": ("prestige", 27, (15, 15), (15, 12), (2, 1)),
    "shared_win": ("prestige", 26, (15, 15), (15, 15), (1, 1)),
    "all_passed": ("all_passed", 13, (0, 0), (0, 0), (1, 1)),
    "round_limit": ("round_limit", 100, (3, 10), (10, 11), (2, 1)),
    "leave_on_turn": ("prestige", 24, (11, 10, 16), (13, 8, 12), (2, 3, 1)),
    "leave_out_of_turn": ("prestige", 22, (17, 9, 7, 10), (10, 12, 8, 9), (1, 3, 4, 2)),
    "last_player": ("last_player", 21, (6, 9, 8), (8, 7, 10), (3, 1, 2)),
    "standin": ("prestige", 23, (11, 17, 10), (12, 10, 11), (1, 3, 2)),
    "stopped": ("stopped", 21, (7, 10, 8), (10, 8, 10), (3, 1, 2)),
}


def load(name):
    return json.loads((RECORDS / f"{name}.jsonl").read_text())


RECORD = load("prestige")
MOVES, RESULT = RECORD["moves"], RECORD["result"]


@pytest.mark.parametrize("name", sorted(path.stem for path in RECORDS.glob("*.jsonl")))
def test_a_recorded_game_still_ends_the_same_way(name):
    record = load(name)
    check_record(record)
    players = record["players"]
    position = replay(Deal.from_json(record, players), players, record["moves"])
    end = position.outcome
    assert (end.termination, position.round, end.points, end.cards, end.places) == ENDINGS[name]


def test_further_keys_are_ignored():
    check_record(RECORD | {"names": ["Ada"], "salt": "00", "result": RESULT | {"places": []}})


def test_the_right_hash_is_accepted():
    check_record(RECORD | {"salt": "00", "deal_hash": Deal.from_json(RECORD, 3).digest("00")})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"players": "3"}, "2, 3 or 4 players"),
        ({"players": 2}, "2 players need 3 nobles"),
        ({"moves": "pass"}, "list of strings"),
        ({"moves": [None]}, "list of strings"),
        ({"moves": [MOVES[0], "hello"]}, "Move 2 cannot be read"),
        ({"moves": ["leave " + "9" * 5000]}, "Move 1 cannot be read"),
        ({"moves": ["take gold"]}, 'Move 1, "take gold", is refused. You get gold only'),
        ({"moves": MOVES[:-1]}, "not over"),
        ({"moves": [*MOVES, "end"]}, f"Move {len(MOVES) + 1} comes after the end"),
        ({"result": None}, '"result" must be an object'),
        ({"result": {}}, '"points" must be a list'),
        ({"result": RESULT | {"points": [1, 2, 3]}}, r'"points" \[1, 2, 3\], but the moves give'),
        ({"result": RESULT | {"cards": [1, 2, 3]}}, '"cards"'),
        ({"result": RESULT | {"winners": []}}, '"winners"'),
        ({"salt": "00", "deal_hash": "0" * 64}, "not the hash"),
        ({"salt": None, "deal_hash": None}, "not the hash"),
    ],
)
def test_a_faulty_record_is_refused_with_its_cause(changes, cause):
    with pytest.raises(BadRecord, match=cause):
        check_record(RECORD | changes)


@pytest.mark.parametrize(("junk", "cause"), [([], "JSON object"), ({"players": 2}, 'no "decks"')])
def test_a_record_is_an_object_with_five_keys(junk, cause):
    with pytest.raises(BadRecord, match=cause):
        check_record(junk)
