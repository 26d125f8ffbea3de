"""Takes over three tables that `games` made, and leaves the database as it is."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

MODELS = [
    migrations.CreateModel(
        name="PushKey",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("private", models.TextField(editable=False, help_text="As PEM.")),
        ],
        options={
            "db_table": "games_pushkey",
        },
    ),
    migrations.CreateModel(
        name="Device",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            (
                "by_link",
                models.BooleanField(default=False, help_text="Made with the player's link."),
            ),
            ("endpoint", models.CharField(max_length=2000)),
            ("p256dh", models.CharField(max_length=100)),
            ("auth", models.CharField(max_length=30)),
            ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ("reached_at", models.DateTimeField(blank=True, null=True)),
            ("failing_since", models.DateTimeField(blank=True, null=True)),
            (
                "error",
                models.CharField(blank=True, help_text="Of its last push.", max_length=300),
            ),
            (
                "player",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="devices",
                    to=settings.AUTH_USER_MODEL,
                ),
            ),
            (
                "seat",
                models.ForeignKey(
                    blank=True,
                    null=True,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="devices",
                    to="games.seat",
                ),
            ),
        ],
        options={
            "db_table": "games_device",
        },
    ),
    migrations.CreateModel(
        name="Push",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("turn", models.PositiveIntegerField()),
            ("owed_at", models.DateTimeField()),
            (
                "due_at",
                models.DateTimeField(db_index=True, help_text="After a back-off or a lease."),
            ),
            (
                "done",
                models.JSONField(default=list, help_text="The devices that need no further try."),
            ),
            (
                "seat",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.seat"
                ),
            ),
        ],
        options={
            "verbose_name_plural": "pushes",
            "db_table": "games_push",
        },
    ),
]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_opened_turns_and_engine_fault"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=MODELS)]
