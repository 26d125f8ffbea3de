"""Takes over a table that `games` made, and leaves the database as it is."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

RECEIPT = migrations.CreateModel(
    name="Receipt",
    fields=[
        (
            "id",
            models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
            ),
        ),
        ("key", models.CharField(max_length=255)),
        ("digest", models.CharField(help_text="Of the request.", max_length=64)),
        ("status", models.PositiveSmallIntegerField(default=0)),
        ("body", models.TextField(blank=True)),
        ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
        (
            "user",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ],
    options={
        "db_table": "games_receipt",
        "constraints": [
            models.UniqueConstraint(fields=("user", "key"), name="one_receipt_per_key")
        ],
    },
)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_fair_clocks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[RECEIPT])]
