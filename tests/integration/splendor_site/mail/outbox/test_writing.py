"""Inline styles, and the cached count towards the daily cap."""

import re
from datetime import timedelta
from pathlib import Path

import time_machine
from bs4 import BeautifulSoup
from django.utils import timezone

from splendor_site.mail.outbox import daily_cap
from splendor_site.mail.outbox.compose import inline_styles
from splendor_site.mail.outbox.models import Message, Tally


def style_of(start_tag):
    html = inline_styles(f'<table><tr>{start_tag.removesuffix(">")} id="it">')
    return BeautifulSoup(html, "html.parser").find(id="it").get("style", "").replace(" ", "")


def test_an_element_gets_the_rules_of_its_tag_and_classes():
    assert "border-bottom:1px" in style_of('<td colspan="2"\n  class="crown white">')
    assert "border-bottom" not in style_of('<td class="crown red">')
    assert "margin:0" in style_of('<h1 class="title">')
    assert style_of('<span class="title">') == ""
    assert '"SegoeUI"' in style_of('<div class="letter">').replace("'", '"')


def test_a_users_text_is_not_taken_for_an_element():
    text = "<bdi>&lt;p class=foot&gt;</bdi>"
    assert text in inline_styles(text)


def test_every_element_of_a_turn_mail_with_a_class_is_styled(game, deliver):
    [mail] = deliver()
    soup = BeautifulSoup(mail.alternatives[0].content, "html.parser")
    assert len(soup.select("td.card")) == 12
    assert soup.select("style, [class]:not([style])") == []


def test_a_run_of_mail_reads_the_days_tally_once_a_minute(db, settings, monkeypatch):
    settings.MAIL_PER_DAY = 1000
    start, read, real = (
        timezone.now().replace(second=5, microsecond=0),
        [],
        daily_cap._tallies_since,
    )
    ago = [timedelta(hours=hours, seconds=5) for hours in range(1, 24)]
    ago.append(timedelta(hours=24, seconds=-55))
    Tally.objects.bulk_create(Tally(minute=start - each, count=10) for each in ago)
    monkeypatch.setattr(daily_cap, "_tallies_since", lambda at: read.append(real(at)) or read[-1])
    with time_machine.travel(start, tick=False) as clock, daily_cap.cached_counts():
        assert daily_cap.usage().sent == 240
        daily_cap.count(Message())
        assert daily_cap.usage().sent == 241
        clock.shift(60)
        assert daily_cap.usage().sent == 231
    assert [len(rows) for rows in read] == [24, 1, 24]


def test_every_class_in_a_mail_template_has_a_rule():
    sources = "".join(path.read_text() for path in Path("templates/mail").rglob("*.html"))
    used = re.findall(r'<(\w+)[^<>]*?\sclass="(\w+)', sources)
    unstyled = [(t, n) for t, n in used if style_of(f'<{t} class="{n}">') == style_of(f"<{t}>")]
    assert len(used) > 20
    assert unstyled == []
