from tests.e2e.splendor_site.ops.serving.drill import drill


def test_the_full_stack_loses_nothing_to_any_fault(tmp_path):
    assert drill(tmp_path, games=8, rounds=1, seconds=1) == []


def test_serve_on_sqlite_loses_nothing_but_the_mail_that_the_drill_swallows(tmp_path):
    [finding] = drill(tmp_path, games=4, rounds=1, seconds=1, sqlite=True, break_outbox=True)
    assert finding.startswith("Not mailed: turn 1 ")
