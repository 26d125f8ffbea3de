"""Rewrite the league emails that the first release queued into their current form."""

from django.db import migrations
from django.db.migrations.state import StateApps
from django.utils import timezone

OLD_STEPS = ["closed", "overdue", "played_out", "round_over"]


def update_step_emails(apps: StateApps, schema_editor: object) -> None:
    """Each step had its own kind of notice. Now there is one kind, which names the step in `news`.

    No current step has an old name, so such an email is dropped as stale when it is due. The sweep
    then tells the organizers about the step that the season really waits for.
    """
    messages = apps.get_model("outbox", "Message").objects
    seasons = apps.get_model("tournaments", "Tournament").objects
    for message in messages.filter(kind="organizer_notice", ids__what__in=OLD_STEPS):
        message.ids |= {"what": "next_step", "news": message.ids["what"]}
        message.save(update_fields=["ids"])
        if message.state == "pending":
            seasons.filter(pk=message.ids["tournament"]).update(told="", alarm_at=timezone.now())


def name_penalties(apps: StateApps, schema_editor: object) -> None:
    """The email about a penalty did not name it, and described the entry's latest."""
    messages = apps.get_model("outbox", "Message").objects
    penalties = apps.get_model("tournaments", "Penalty").objects
    about_penalties = messages.filter(kind="entry_notice", ids__what="penalty")
    for message in about_penalties.exclude(ids__has_key="penalty"):
        if latest := penalties.filter(entry=message.ids["entry"]).order_by("pk").last():
            message.ids["penalty"] = latest.pk
            message.save(update_fields=["ids"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0018_phrases"), ("outbox", "0007_merged_turns")]

    operations = [
        migrations.RunPython(update_step_emails, migrations.RunPython.noop),
        migrations.RunPython(name_penalties, migrations.RunPython.noop),
    ]
