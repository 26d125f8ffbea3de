import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_push_to_channels"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="clock_waits",
            field=models.CharField(blank=True, help_text="A `deadline.Wait`.", max_length=12),
        ),
        migrations.AlterField(
            model_name="heartbeat",
            name="dates_as_of",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="Invitations are postponed for the outages before it.",
            ),
        ),
    ]
