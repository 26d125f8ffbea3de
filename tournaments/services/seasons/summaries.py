"""Queueing the weekly emails to organizers and members. One with no news is dropped unsent."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue_many
from tournaments.mail_kinds import LeagueMail
from tournaments.models import League

EVERY = timedelta(days=7)


def queue_due() -> None:
    now = timezone.now()
    due = League.objects.filter(summarized_at__lte=now - EVERY)
    for league in list(due):
        with transaction.atomic():
            if due.filter(pk=league.pk).update(summarized_at=now):
                organizers = league.organizers.values_list("pk", flat=True)
                enqueue_many(
                    LeagueMail.SUMMARY,
                    Priority.BULK,
                    ((u, {"league": league.pk, "user": u}) for u in organizers),
                )
                members = league.members.filter(left_at=None, user__wants_club_mail=True)
                readers = members.filter(user__owner=None).values_list("user", flat=True)
                each = ((user, {"reader": user, "league": league.pk}) for user in readers)
                enqueue_many(LeagueMail.WEEKLY, Priority.BULK, each)
