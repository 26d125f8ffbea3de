"""A life has a database of its own, in memory, so one run serves for SQLite and PostgreSQL."""

import pytest

from tests.simulation.club.league.life import live
from tests.simulation.club.league.setups import SIZES
from tests.simulation.club.league.whims import choosing
from tournaments.formats import FORMATS
from tournaments.pairing.rounds import History


def nothing(*args, **kwargs):
    return ()


def crash(*args, **kwargs):
    raise KeyError("A bug")


def forgetting_byes(rounds, size):
    history = History(rounds, size)
    history.byes.clear()
    return history


# For each check: what is broken in `tournaments`, what takes its place, and a life that meets it.
BREAKS = [
    (
        "the_standings_equal_a_second_scorer",
        ("scoring.tallies.Tally.prestige_index", 1),
        {"format": "swiss", "players": 6, "table_size": 2, "in_person": True, "whims": 0},
    ),
    (
        "the_standings_equal_a_second_scorer",
        ("selectors.ladders.step_by", nothing),
        {"format": "ladder", "table_size": 2, "whims": 10},
    ),
    (
        "the_organizer_is_mailed_about_their_step",
        ("services.progress.tell_organizers", nothing),
        {"format": "knockout", "whims": 0},
    ),
    (
        "nobody_is_without_games_unawares",
        ("services.core.latecomers.tell_players", nothing),
        {"format": "round_robin", "table_size": 4, "favourite": "join_by_link"},
    ),
    (
        "no_game_starts_for_someone_who_left_or_never_agreed",
        ("services.core.schedule.players_changed", nothing),
        {"format": "round_robin", "table_size": 2, "favourite": "withdraw", "whims": 4},
    ),
    (
        "no_game_starts_after_the_close",
        ("services.ladders.challenges.staging.require", nothing),
        {"format": "ladder", "table_size": 2, "favourite": "challenge", "out_of_place": 0.8},
    ),
    (
        "a_game_shows_the_result_of_its_table",
        ("services.core.recording._show_in_game", nothing),
        {"format": "knockout", "table_size": 2, "whims": 0},
    ),
    (
        "nobody_has_a_second_swiss_bye_while_another_has_none",
        ("pairing.swiss_system.History", forgetting_byes),
        {"format": "swiss", "table_size": 4, "players": 5, "in_person": True, "whims": 0},
    ),
    (
        "the_best_of_a_table_go_on",
        ("services.core.brackets.follow", nothing),
        {
            "format": "knockout",
            "table_size": 2,
            "in_person": True,
            "favourite": "correct_who_went_on",
        },
    ),
    (
        "it_has_one_champion",
        ("selectors.rankings.ties", nothing),
        {"format": "divisions", "players": 2, "in_person": True, "whims": 0},
    ),
    ("no_season_has_a_fault", ("services.progress.advance", crash), {}),
    ("no_crash", ("pages.frame.render", crash), {"favourite": "look_at_pages"}),
]


def test_lives_in_every_format_are_clean():
    """A whim may delete a season, or change its format, so a format may take a second life."""
    ended = set()
    for seed, format_ in enumerate([*FORMATS] * 4):
        if any(format_ == done for done, _size in ended):
            continue
        if (life := live(seed)).report:
            pytest.fail(life.report, pytrace=False)
        ended |= {(f, n) for f in FORMATS for n in SIZES if life.counts[f"season ends: {f} of {n}"]}
    assert [set(each) for each in zip(*ended, strict=True)] == [set(FORMATS), set(SIZES)]


def test_one_seed_gives_one_life():
    first, other, again = (live(seed, players=3, whims=5).story for seed in (1, 2, 1))
    assert first == again != other


@pytest.mark.parametrize(("check", "broken", "setup"), BREAKS, ids=[each[1][0] for each in BREAKS])
def test_a_broken_site_is_caught(monkeypatch, check, broken, setup):
    """Which seed it takes changes with the site, so this tries several."""
    monkeypatch.setattr(f"tournaments.{broken[0]}", broken[1])
    setup = {"players": 4, "in_person": False, "whims": 12} | setup
    monkeypatch.setattr(choosing, "OUT_OF_PLACE", setup.pop("out_of_place", choosing.OUT_OF_PLACE))
    lives = (live(seed, **setup) for seed in range(40))
    life = next((life for life in lives if check in life.broken), None)
    assert life is not None
    assert f"make simulate ARGS='{life.seed} --seasons --tell --set players=" in life.report
