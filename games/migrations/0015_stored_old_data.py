"""Rewrite the plans, table talk and queued emails of earlier releases into their current form."""

from django.db import migrations
from django.db.migrations.state import StateApps
from django.utils.translation import gettext as _


def join_plan_steps(apps: StateApps, schema_editor: object) -> None:
    """`plan` held the first step and `plan_later` the others. Now `plan` holds them all."""
    for seat in apps.get_model("games", "Seat").objects.exclude(plan=[]):
        seat.plan = [seat.plan, *seat.plan_later]
        seat.save(update_fields=["plan"])


def note_mailed_remarks(apps: StateApps, schema_editor: object) -> None:
    """The first release emailed a remark in the turn of its writing, and did not record that."""
    remarks = apps.get_model("games", "Remark").objects.filter(mailed={})
    for remark in remarks.prefetch_related("game__seats"):
        readers = (seat for seat in remark.game.seats.all() if seat.pk != remark.seat_id)
        remark.mailed = {str(seat.pk): remark.sequence for seat in readers}
        remark.save(update_fields=["mailed"])


def update_plan_emails(apps: StateApps, schema_editor: object) -> None:
    """A played plan has no email of its own now, and a failed plan leaves a note on the seat."""
    messages = apps.get_model("outbox", "Message").objects
    seats = apps.get_model("games", "Seat").objects
    messages.filter(kind="plan_played").delete()
    for message in messages.filter(kind="turn", ids__has_key="plan_failed"):
        del message.ids["plan_failed"]
        message.save(update_fields=["ids"])
        on_turn = seats.filter(
            pk=message.ids["seat"], game__turn=message.ids["turn"], game__status="active"
        )
        on_turn.update(plan_note=_("Your plan was not played."))


class Migration(migrations.Migration):
    dependencies = [("games", "0014_phrases"), ("outbox", "0007_merged_turns")]

    operations = [
        migrations.RunPython(join_plan_steps, migrations.RunPython.noop),
        migrations.RunPython(note_mailed_remarks, migrations.RunPython.noop),
        migrations.RunPython(update_plan_emails, migrations.RunPython.noop),
    ]
