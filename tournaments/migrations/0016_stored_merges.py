from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import Q


def remove_copied_names(apps: StateApps, schema_editor: object) -> None:
    """A merge used to copy the account's name to the entry and the seats that it left behind."""
    members = apps.get_model("tournaments", "Member").objects
    left = members.filter(user=None, email="", position=None, is_from_past=False)
    for spare in left.exclude(left_at=None).exclude(guest_name=""):
        name = spare.guest_name
        rivals = members.filter(entries__tournament__entries__member=spare).exclude(user=None)
        namesakes = rivals.filter(Q(user__name=name) | Q(user__name="", guest_name=name))
        if len(kept := set(namesakes.values_list("pk", flat=True))) == 1:
            members.filter(pk=spare.pk).update(merged_into=kept.pop(), guest_name="")
    seats = apps.get_model("games", "Seat").objects
    for seat in seats.filter(player=None, bot="").exclude(guest_name=""):
        if seats.filter(game=seat.game_id, player__name=seat.guest_name).exists():
            seats.filter(pk=seat.pk).update(guest_name="")


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0015_objections_and_leavers"),
        ("games", "0012_reviews_and_puzzles"),
    ]

    operations = [migrations.RunPython(remove_copied_names, migrations.RunPython.noop)]
