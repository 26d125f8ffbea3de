"""The sample replies are invented, and their expectations are model-labelled."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from games.models import LogEntry, Remark
from games.replies import inbox
from splendor_site.accounts.services import people
from tests.support.games import person, start_game
from tests.support.smtp import text_of
from tests.unit.games.replies.mail import FIXTURES
from tournaments.models import Report, ReportLine

EXPECTED = json.loads((FIXTURES / "orders" / "expected.json").read_bytes())
SAID_BACK = {
    "01": "Ida Fenwick beat Joss Tarrant, 15–11, cards 12–14, on Wednesday 10 March 2027",
    "02": "You wrote “report: I beat Joss 15-11 on 11 March”",
    "04": "Your first day away is Monday 15 March. Your last day away is Friday 19 March.",
    "07": "15–10, on Saturday 6 March 2027",
}


@pytest.fixture
def turn_mail(reply_address, open_ladder, sent):
    with time_machine.travel(datetime(2027, 3, 1, 9, tzinfo=UTC)) as clock:
        open_ladder("Ida", "Joss")
        ida, joss = person("Ida"), person("Joss")
        people.rename(ida, "Ida Fenwick")
        people.rename(joss, "Joss Tarrant")
        sent()
        clock.shift(timedelta(days=9))
        start_game(ida, joss)
        [mail] = sent()
        yield mail


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_is_stored_and_said_back(name, turn_mail, sent):
    raw, expected = (FIXTURES / "orders" / name).read_bytes(), EXPECTED[name]
    fields = {"FROM": "ida@example.org", "MESSAGE_ID": "<reply@example.org>"}
    fields["REPLY_TO"] = turn_mail["Reply-To"].addresses[0].addr_spec
    fields["IN_REPLY_TO"] = turn_mail["Message-ID"]
    for field, value in fields.items():
        raw = raw.replace(b"{{%s}}" % field.encode(), value.encode())
    inbox.receive(raw)

    [answer] = [mail for mail in sent() if mail["In-Reply-To"] == fields["MESSAGE_ID"]]
    assert SAID_BACK.get(name[:2], "") in " ".join(text_of(answer).split())
    assert list(LogEntry.objects.values_list("move", flat=True)) == (
        [expected["move"]] if expected["move"] else []
    )
    assert "".join(Remark.objects.values_list("text", flat=True)) == expected.get("talk", "")
    lines = ReportLine.objects.order_by("place")
    assert [[str(e.member), e.prestige, e.cards] for e in lines] == (expected.get("report") or [])
    for report in Report.objects.all():
        assert str(report.played_at.date()) == expected.get("played", "2027-03-10")
    days = [
        day for start, end in person("Ida").holidays for day in (start, end - timedelta(days=1))
    ]
    assert [str(day.date()) for day in days] == expected.get("holiday", [])


@pytest.mark.full
def test_each_of_many_reports_in_an_hour_is_said_back(turn_mail, reply):
    for score in range(12):
        assert f"15–{score}" in text_of(reply(turn_mail, f"report: I beat Joss 15-{score}"))
