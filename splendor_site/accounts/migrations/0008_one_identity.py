import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_invited_account"),
    ]

    operations = [
        migrations.AddField(
            model_name="ticket",
            name="withheld",
            field=models.CharField(
                blank=True,
                choices=[
                    (
                        "not_invited",
                        "This address had no account, no open invitation and no join link.",
                    ),
                    ("banned", "The account was banned."),
                ],
                help_text="Why it was not emailed.",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="account",
            field=models.ForeignKey(
                blank=True,
                help_text="Who is invited.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="email",
            field=models.EmailField(
                blank=True, db_index=True, help_text="As the inviter gave it.", max_length=254
            ),
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "former_id",
                    models.PositiveBigIntegerField(help_text="Of the account that was closed."),
                ),
                (
                    "reason",
                    models.CharField(blank=True, max_length=500),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merges",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
