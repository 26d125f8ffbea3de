"""Random results in every layout give those games or a question, and never other games."""

import random
from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

import pytest

from tests.support import spreadsheets
from tests.support.results import read_file
from tournaments.importing.names import Matcher

NAMES = {
    "utf-8": ["Ida Fenwick", "Sam Card", "Zoë Müller", "林 小雨", "Kit Obuya", "Lev Winner"],
    "utf-16": ["Ida Fenwick", "Иван Петров", "Zoë Müller", "Joss Tarrant", "Kit Obuya"],
    "cp1252": ["Zoë Müller", "Jürgen Größ", "Björn Käse", "Ida Fenwick", "Joss Tarrant"],
    "cp1250": ["Łucja Żółć", "Michał Kępa", "Paweł Wójcik", "Józef Dąb", "Ewa Śliwa"],
    "cp1251": ["Иван Петров", "Анна Орлова", "Олег Соколов", "Мария Белова", "Пётр Волков"],
    "cp932": ["山田 花子", "佐々木 健", "鈴木 一郎", "田中 さくら", "高橋 ゆき"],
    "cp949": ["김하늘", "박서준", "이지은", "최민호", "정수아"],
}
HEADINGS = {
    "date": ["Date", "playDate", "Datum", "Played on"],
    "game": ["Game", "Table", "No."],
    "player": ["Player", "Spieler", "Name"],
    "players": ["Players", "Who played"],
    "opponent": ["Opponent", "vs"],
    "winner": ["Winner", "Sieger", "Who won?"],
    "loser": ["Loser", "Verlierer"],
    "score": ["Score", "Prestige", "Points"],
    "place": ["Place", "Result", "Rank"],
    "draw": ["Draw", "Tie?"],
}
FOREIGN = [a + b for a in ("Kol", "Osz", "Sar", "Ust") for b in ("om", "lop", "ake")]
# Each gives a cell, from the game's players and the source of chance.
EXTRAS = {
    "Turns": lambda names, chance: chance.randint(18, 33),
    "First": lambda names, chance: chance.choice(names),
    "Notes": lambda names, chance: chance.choice(["", "close one", "at the pub, late"]),
    "Nobles": lambda names, chance: chance.randint(0, 3),
    "Minutes": lambda names, chance: chance.randint(25, 90),
    "Online": lambda names, chance: chance.choice(["yes", "no"]),
    "Rating": lambda names, chance: chance.randint(1300, 1700),
    "Game title": lambda names, chance: "Splendor",
}
DATES = ["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%y", "%d %b %Y", "%Y/%m/%d 19:30"]


def some_games(chance, names, *, most, draws):
    """Each has its date and the scores by name. Of many games, few are drawn."""
    day, games = date(2023, 1, 1) + timedelta(chance.randrange(300)), []
    for number in range(chance.randint(1, 12)):
        day += timedelta(chance.choice([0, 0, 3, 7, 20]))
        players, top = chance.sample(names, chance.randint(2, most)), chance.randint(15, 19)
        scores = [top, *chance.sample(range(2, top), len(players) - 1)]
        if draws and number % 3 == 2 and chance.random() < 0.5:
            scores[1] = top
        chance.shuffle(scores)
        games.append((day, dict(zip(players, scores, strict=True))))
    return games


def places_of(scores):
    return {name: 1 + sum(s > own for s in scores.values()) for name, own in scores.items()}


def ranked(scores):
    return sorted(scores, key=scores.get, reverse=True)


def winner_and_loser(scores, number, names):
    winner, loser = ranked(scores)
    is_draw = "yes" if scores[winner] == scores[loser] else ""
    return [{"winner": winner, "loser": loser, "draw": is_draw}]


def winner_and_both_scores(scores, number, names):
    winner, loser = ranked(scores)
    return [{"winner": winner, "opponent": loser, "score": f"{scores[winner]}-{scores[loser]}"}]


def scores_across(scores, number, names):
    seats = [*scores.items(), *[("", "")] * (4 - len(scores))]
    return [
        {
            key: cell
            for at, (name, score) in enumerate(seats, 1)
            for key, cell in ((f"player {at}", name), (f"score {at}", score))
        }
    ]


def players_and_winner(scores, number, names):
    return [{"players": " + ".join(scores), "winner": ranked(scores)[0]}]


def a_column_each(scores, number, names):
    return [{name: scores.get(name, "") for name in names}]


def one_side(scores, number, names):
    one, other = scores
    word = "W" if scores[one] > scores[other] else "L" if scores[one] < scores[other] else "draw"
    return [{"player": one, "opponent": other, "place": word}]


def both_sides(scores, number, names):
    return one_side(scores, number, names) + one_side(dict(reversed(scores.items())), number, names)


def numbered_seats(scores, number, names):
    return [{"game": number, "player": name, "score": score} for name, score in scores.items()]


def seats_by_score(scores, number, names):
    return [{"player": name, "score": score} for name, score in scores.items()]


def seats_by_place(scores, number, names):
    return [{"player": name, "place": places_of(scores)[name]} for name in ranked(scores)]


# With the most players that it can hold, and whether it can tell a draw.
LAYOUTS = {
    winner_and_loser: (2, True),
    winner_and_both_scores: (2, False),
    scores_across: (4, True),
    players_and_winner: (2, False),
    a_column_each: (4, True),
    one_side: (2, True),
    both_sides: (2, True),
    numbered_seats: (4, True),
    seats_by_score: (4, True),
    seats_by_place: (4, False),
}


def sheet(chance, layout, games, names):
    extras, style, rows = (
        chance.sample(list(EXTRAS), chance.randint(0, 3)),
        chance.choice(DATES),
        [],
    )
    for number, (day, scores) in enumerate(games, 1):
        more = {name: EXTRAS[name](list(scores), chance) for name in extras}
        rows += [
            {"date": day.strftime(style), **row, **more} for row in layout(scores, number, names)
        ]
    if chance.random() < 0.3:  # The date is written once for an evening.
        for earlier, row in reversed([*pairwise(rows)]):
            row["date"] = "" if row["date"] == earlier["date"] else row["date"]
    keys = [key for key in rows[0] if key not in extras]
    for key in extras:
        keys.insert(chance.randint(0, len(keys)), key)
    odds, foreign = chance.choice([0, 0, 0.3, 1]), iter(chance.sample(FOREIGN, len(FOREIGN)))
    words = {
        kind: next(foreign) if chance.random() < odds else chance.choice(HEADINGS.get(kind, [kind]))
        for kind in dict.fromkeys(key.rstrip(" 1234") for key in keys if key not in names)
    }
    header = [key.replace(kind := key.rstrip(" 1234"), words.get(kind, kind)) for key in keys]
    above = chance.choice([[], [["Club results"], []]])
    is_headless = odds == 1 and layout is not a_column_each and chance.random() < 0.3
    return [
        *([] if is_headless else [*above, header]),
        *([row[key] for key in keys] for row in rows),
    ]


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_the_reader_gives_the_games_or_asks(layout, sample):
    outcomes = Counter()
    for seed in sample(range(120), every=8):
        chance = random.Random(f"{layout.__name__} {seed}")
        encoding, (most, draws) = chance.choice(list(NAMES)), LAYOUTS[layout]
        games = some_games(chance, names := NAMES[encoding], most=most, draws=draws)
        text = spreadsheets.text(
            sheet(chance, layout, games, names), delimiter=chance.choice(",;\t")
        )
        found = read_file(text.encode(encoding), names)
        members = Matcher((name, at) for at, name in enumerate(names))
        others = {name for game in found.games for name in game.places} - {*names}
        asks = bool(found.questions) or any(map(members.perhaps, others))  # The preview asks that.
        outcomes[asks] += 1
        if not asks:
            expected = [(day, places_of(scores)) for day, scores in games]
            assert [(game.date, game.places) for game in found.games] == expected, text
    if layout is not seats_by_score:  # There it is seldom clear where a game ends.
        assert outcomes[False] > outcomes.total() / 5, "It asks about nearly everything."
