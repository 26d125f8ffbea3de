import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SentForm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        help_text="Of its address and fields.", max_length=64, unique=True
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "location",
                    models.TextField(blank=True, help_text="Empty if a page was the answer."),
                ),
                ("messages", models.JSONField(default=list)),
                (
                    "session_key",
                    models.CharField(blank=True, help_text="If it began a session.", max_length=40),
                ),
                (
                    "browser",
                    models.CharField(
                        blank=True, help_text="A hash of its CSRF cookie.", max_length=64
                    ),
                ),
            ],
        ),
    ]
