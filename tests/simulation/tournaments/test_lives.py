"""A life has a database of its own, in memory, so one run serves for SQLite and PostgreSQL."""

from typing import NamedTuple

import pytest

from tests.simulation.club.league.life import live
from tests.simulation.club.league.setups import SIZES
from tests.simulation.pins import caught_life, clean_life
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


class Break(NamedTuple):
    check: str  # The one that must catch it.
    target: str  # What is broken in `tournaments`.
    stand_in: object
    setup: dict  # It steers the life towards the broken code, so that most seeds would do.
    seed: int = 0


def season(format_, table_size, **more):
    return {"format": format_, "table_size": table_size, **more}


def whim(name, stage):
    return {"favourite": name, "favourite_in": stage}


BREAKS = [
    Break(
        "the_standings_equal_a_second_scorer",
        "scoring.tallies.Tally.prestige_index",
        1,
        season("swiss", 2, players=6, in_person=True, rounds=2, tie_break="prestige_index"),
        seed=1,
    ),
    Break(
        "the_standings_equal_a_second_scorer",
        "selectors.ladders.step_by",
        nothing,
        season("ladder", 2, **whim("face_to_face", "playing")),
        seed=1,
    ),
    Break(
        "the_organizer_is_mailed_about_their_step",
        "services.progress.tell_organizers",
        nothing,
        season("knockout", 2),
    ),
    Break(
        "nobody_is_without_games_unawares",
        "services.core.latecomers.tell_players",
        nothing,
        season("round_robin", 4, joining="open", rounds=1, **whim("join_by_link", "playing")),
    ),
    Break(
        "no_game_starts_for_someone_who_left_or_never_agreed",
        "services.core.schedule.players_changed",
        nothing,
        season("round_robin", 2, players=6, rounds=3, all_at_once=False)
        | whim("withdraw", "playing"),
    ),
    Break(
        "no_game_starts_after_the_close",
        "services.ladders.challenges.staging.require",
        nothing,
        season("ladder", 2, self_pairing=False, **whim("challenge", "closed")),
    ),
    Break(
        "a_game_shows_the_result_of_its_table",
        "services.core.recording._show_in_game",
        nothing,
        season("knockout", 2, **whim("correct", "played_out")),
    ),
    Break(
        "nobody_has_a_second_swiss_bye_while_another_has_none",
        "pairing.swiss_system.History",
        forgetting_byes,
        season("swiss", 4, players=5, in_person=True, rounds=4),
    ),
    Break(
        "the_best_of_a_table_go_on",
        "services.core.brackets.follow",
        nothing,
        season("knockout", 2, in_person=True, **whim("correct_who_went_on", "played_out")),
    ),
    Break(
        "it_has_one_champion",
        "selectors.rankings.ties",
        nothing,
        season("divisions", 2, players=2, in_person=True, rounds=2, tie_break="wins"),
        seed=6,
    ),
    Break(
        "rivals_get_the_same_games",
        "services.core.latecomers.tell_organizers",
        nothing,
        season("round_robin", 4, joining="open", rounds=3, all_at_once=False)
        | whim("join_by_link", "playing"),
    ),
    Break(
        "everyone_is_told_whether_they_are_in_the_next_phase",
        "services.seasons.rounds._tell_who_goes_on",
        nothing,
        season("heats", 2, phases=[{"games": 1, "advance": 2}, {"games": 1}]),
    ),
    Break(
        "the_players_of_a_match_take_turns_to_move_first",
        "selectors.matches.seated_in",
        lambda players, game: players,
        season("knockout", 2, match_games=3),
    ),
    Break("no_season_has_a_fault", "services.progress.advance", crash, {}),
    Break("no_crash", "views.season_base.render", crash, whim("look_at_pages", "playing")),
]
# A whim may delete a season or change its format, so each format has a seed in which none does.
CLEAN = [
    ("ladder", 2, 0),
    ("round_robin", 3, 1),
    ("swiss", 4, 1),
    ("knockout", 2, 0),
    ("divisions", 3, 4),
    ("groups", 4, 1),
    ("heats", 3, 0),
]


def test_every_format_and_table_size_has_a_life():
    formats, sizes, _seeds = map(set, zip(*CLEAN, strict=True))
    assert (formats, sizes) == (set(FORMATS), set(SIZES))


@pytest.mark.parametrize(("format_", "size", "seed"), CLEAN)
def test_lives_in_every_format_are_clean(format_, size, seed):
    setup = {"format": format_, "table_size": size}
    clean_life(live, seed, setup, shows=f"season ends: {format_} of {size}")


@pytest.mark.parametrize(("format_", "seed"), [("knockout", 1), ("round_robin", 2)])
def test_lives_with_matches_are_clean(format_, seed):
    clean_life(live, seed, season(format_, 2, match_games=3, players=4), shows="checked: a match")


def test_a_life_of_heats_in_person_is_clean():
    phases = [{"games": 3, "advance": 4, "guaranteed_wins": 2}, {"games": 1}]
    setup = season("heats", 3, players=8, in_person=True, phases=phases, whims=8)
    clean_life(live, 0, setup | whim("take_attendance", "playing"), shows="checked: attendance")


def test_one_seed_gives_one_life():
    first, other, again = lives = [live(seed, players=3, whims=5) for seed in (1, 2, 1)]
    assert [life.report for life in lives] == ["", "", ""]
    assert first.story == again.story != other.story


@pytest.mark.parametrize("broken", BREAKS, ids=lambda each: each.target)
def test_a_broken_site_is_caught(monkeypatch, broken):
    monkeypatch.setattr(f"tournaments.{broken.target}", broken.stand_in)
    setup = {"players": 4, "in_person": False, "whims": 0} | broken.setup
    life = caught_life(live, broken.seed, setup, by=[broken.check])
    assert f"make simulate ARGS='{life.seed} --seasons --tell --set players=" in life.report
