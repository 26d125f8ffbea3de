"""Give stored mail the facts that deadlines are derived from."""

import re
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Count, F, Q
from django.db.models.functions import Least, TruncMinute
from django.utils import timezone

from splendor_site.mail.parsing import Cause, cause_of

# As in: SMTPRecipientsRefused: {'ada@example.org': (550, b'No such user')}
PYTHONS = re.compile(r"SMTP\w+: .*?\((\d{3}), b['\"](.*?)(?:['\"](?:, '[^']*')?\)\}?)?", re.DOTALL)


def in_words(error: str) -> str:
    found = PYTHONS.fullmatch(error)
    return f"{found[1]} {found[2]}".replace("\\n", " ") if found else error


def date_mail(apps: Any, _editor: object) -> None:
    messages, now = apps.get_model("outbox", "Message").objects, timezone.now()
    messages.update(owed_at=F("created_at"))
    # These were promised long before they were owed.
    later = messages.filter(Q(kind="digest") | Q(ids__has_key="nudge"))
    later.exclude(settled_at=None).update(owed_at=F("settled_at"))
    later.filter(settled_at=None).update(
        owed_at=Least("due_at", F("created_at") + timedelta(days=1))
    )
    messages.filter(state="pending", attempts=0).update(owed_at=F("due_at"))
    messages.filter(state="pending").update(news_at=F("owed_at"))

    tallies = apps.get_model("outbox", "Tally")
    today = messages.filter(state="sent", settled_at__gt=now - timedelta(days=1))
    by_minute = today.values_list(TruncMinute("settled_at")).annotate(Count("pk"))
    tallies.objects.bulk_create(
        tallies(minute=minute + timedelta(minutes=1), count=count) for minute, count in by_minute
    )


def reword_errors(apps: Any, _editor: object) -> None:
    for message in apps.get_model("outbox", "Message").objects.exclude(error=""):
        message.error = in_words(message.error)
        message.save(update_fields=["error"])
    for recipient in apps.get_model("outbox", "Recipient").objects.exclude(bounced_at=None):
        recipient.bounce = in_words(recipient.bounce)
        if cause_of(recipient.bounce) is Cause.SENDER:  # It was blamed for the site's own fault.
            recipient.bounced_at, recipient.bounce = None, ""
        recipient.save()


class Migration(migrations.Migration):
    dependencies = [("outbox", "0002_fair_clocks")]
    operations = [
        migrations.RunPython(date_mail, migrations.RunPython.noop),
        migrations.RunPython(reword_errors, migrations.RunPython.noop),
    ]
