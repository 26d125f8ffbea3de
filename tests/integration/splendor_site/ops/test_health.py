from datetime import timedelta
from unittest import mock

import pytest
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from games.clocks import pauses


def test_health_is_200_under_any_host_name(db, client):
    assert client.get("/health/", headers={"Host": "probe.example"}).status_code == 200
    assert client.get("/", headers={"Host": "probe.example"}).status_code == 400


def test_health_is_503_without_the_database(db, client):
    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        assert client.get("/health/").status_code == 503


def test_health_reports_what_is_late(client, game, time_machine):
    pauses.beat()
    time_machine.move_to(game.deadline + timedelta(seconds=30), tick=False)
    report = client.get("/health/").json()
    assert (report["database"], report["broker"], report["most_overdue_deadline_seconds"]) == (
        "ok",
        "ok",
        30,
    )
    late = [report["last_sweep_seconds"], report["oldest_unsent_mail_seconds"]]
    assert late == pytest.approx([48 * 3600 + 30] * 2, abs=20)


def test_metrics_are_for_staff(api, staff, ada, game):
    assert [api(user).get("/metrics/").status_code for user in (None, ada)] == [401, 403]
    families = {
        f.name: f.samples[0].value
        for f in text_string_to_metric_families(api(staff).get("/metrics/").text)
    }
    assert (families["splendor_games"], families["splendor_unsent_mail"]) == (1, 1)
