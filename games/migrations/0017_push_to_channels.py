"""The tables stay, and now belong to the `push` app."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0016_plan_steps"), ("push", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(name) for name in ("Push", "Device", "PushKey")
            ]
        )
    ]
