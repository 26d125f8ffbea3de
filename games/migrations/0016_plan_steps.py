from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_stored_old_data"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="seat",
            name="plan_later",
        ),
        migrations.AlterField(
            model_name="seat",
            name="plan",
            field=models.JSONField(
                default=list, editable=False, help_text="Secret: each step's choices."
            ),
        ),
    ]
