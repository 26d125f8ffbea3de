"""Small trials. `make bench-pace` has those of a whole club."""

from tests.simulation.club.pace.life import Trial, measure

PAIRS = {"format": "round_robin", "table_size": 2, "all_at_once": True}


def test_a_tight_cap_costs_little_time_and_nobody_a_game():
    trial = Trial(8, [PAIRS | {"rounds": 4}], days=3)
    free, capped = measure(trial), measure(trial._replace(cap=40))
    assert min(free.mails) > 40 >= max(capped.mails)
    assert capped.game_days < 1.5 * free.game_days
    assert [(each.timeouts, each.complaints) for each in (free, capped)] == [(0, [])] * 2


def test_plans_make_games_shorter():
    trial = Trial(8, [PAIRS | {"rounds": 1}], days=6)
    plain, planned = measure(trial), measure(trial._replace(plans=True))
    assert planned.game_days < 0.75 * plain.game_days
    assert [(each.timeouts, each.complaints) for each in (plain, planned)] == [(0, [])] * 2
