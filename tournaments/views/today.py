"""The few things in a season that need its organizers today. Organize opens with them."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.presenting import words
from splendor_site.accounts import invitation_delivery
from tournaments import wording
from tournaments.formats.values import Waits
from tournaments.models import Entry, Tournament
from tournaments.selectors import attention, fair_play, fairness, pace_table, reports, tables

MOST_OF_A_KIND = 3


class Task(NamedTuple):
    """One line of the list, with the label and the address of its button."""

    text: str
    label: str
    url: str
    detail: str = ""


def tasks(tournament: Tournament) -> list[Task]:
    """Return the tasks, the most urgent kind first. Of a long kind, only the first are listed."""
    kinds = [_disputes, _concerns, _reports, _slow_players, _entries, _schedule]
    return [task for kind in kinds for task in kind(tournament)]


def _disputes(tournament: Tournament) -> Iterator[Task]:
    for dispute in tables.disputes(tournament).order_by("pk")[:MOST_OF_A_KIND]:
        text = _("%(name)s disputes a result.") % {"name": dispute.member}
        yield Task(text, _("Decide"), dispute.table.get_absolute_url(), str(dispute.reason))


def _concerns(tournament: Tournament) -> Iterator[Task]:
    url = reverse("tournaments:fair-play", args=[tournament.pk])
    for concern in fair_play.open_concerns(tournament)[:MOST_OF_A_KIND]:
        text = _("%(name)s has reported a concern.") % {"name": concern.member}
        yield Task(text, _("Read"), url, concern.text)


def _reports(tournament: Tournament) -> Iterator[Task]:
    for report in reports.with_organizers(tournament)[:MOST_OF_A_KIND]:
        text = wording.game(report.lines.all())
        yield Task(text, _("Decide"), report.get_absolute_url(), report.get_state_display())


def _slow_players(tournament: Tournament) -> Iterator[Task]:
    """List those whom a reminder can reach, and who have had none in the last day."""
    waits = pace_table.long_waits(tournament)
    unreached = attention.unreachable([entry for entry, _wait in waits])
    due = [(e, wait) for e, wait in waits if e.member and not e.member.next_reminder_at]
    for entry, wait in [row for row in due if row[0] not in unreached][:MOST_OF_A_KIND]:
        facts = {"name": entry, "time": wording.roughly(wait)}
        text = _("A game has waited %(time)s for %(name)s.") % facts
        yield Task(text, _("Remind"), reverse("tournaments:remind", args=[entry.pk]))


def _entries(tournament: Tournament) -> Iterator[Task]:
    if not tournament.is_open:
        return
    everyone = attention.entries_with_trouble(tournament)
    playing = [(entry, trouble) for entry, trouble in everyone if entry.is_active]
    invited = [entry for entry, _trouble in everyone if entry.awaits_answer]
    unsent = invitation_delivery.troubles(filter(None, (entry.invitation for entry in invited)))
    found = {
        _("Asked to join: %s."): [e for e, _trouble in everyone if e.state == Entry.State.APPLIED],
        _("Emails do not reach: %s."): [e for e, t in playing if t.bounces or t.stopped_mail],
        _("Invitation has not arrived: %s."): [e for e in invited if e.invitation_id in unsent],
        _("Never made a move: %s."): [e for e, trouble in playing if trouble.never_moves],
        _("Joined too late to get games: %s."): [
            entry for entry, _trouble in playing if entry.waits == Waits.TOO_LATE
        ],
    }
    url = reverse("tournaments:players", args=[tournament.pk])
    for sentence, entries in found.items():
        if names := [entry.name or entry.email for entry in entries]:
            label = ngettext("See player", "See players", len(names))
            yield Task(sentence % words.first_few(names), label, url)


def _schedule(tournament: Tournament) -> Iterator[Task]:
    label, route = _("See players"), "tournaments:players"
    if tournament.is_running:
        label, route = _("Add a game"), "tournaments:add-table"
    for sentence in fairness.warnings(tournament)[:MOST_OF_A_KIND]:
        yield Task(sentence, label, reverse(route, args=[tournament.pk]))
