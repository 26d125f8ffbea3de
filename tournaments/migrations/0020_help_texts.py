import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0019_stored_old_data"),
    ]

    operations = [
        migrations.AlterField(
            model_name="league",
            name="dates_as_of",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="Its dates are postponed for the outages before it.",
            ),
        ),
    ]
