"""Store when each turn's own time ends."""

from datetime import timedelta

from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models import F
from django.utils import timezone


def estimate(apps: StateApps, schema_editor: object) -> None:
    """Take the time bank off each deadline. The next sweep allows for weekends and holidays."""
    games, now = apps.get_model("games", "Game").objects, timezone.now()
    games.update(turn_due=F("deadline"))
    on_turn = apps.get_model("games", "Seat").objects.filter(index=F("game__to_move"))
    for game, bank in on_turn.filter(reserve_seconds__gt=0).values_list("game", "reserve_seconds"):
        games.filter(pk=game).update(turn_due=F("deadline") - timedelta(seconds=bank))
        games.filter(pk=game, alarm_at__gt=now).update(alarm_at=now)


class Migration(migrations.Migration):
    dependencies = [("games", "0019_puzzle_problem")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="turn_due",
            field=models.DateTimeField(blank=True, help_text="The time bank begins.", null=True),
        ),
        migrations.RunPython(estimate, migrations.RunPython.noop),
    ]
