from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0012_one_identity"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="is_moved",
            field=models.BooleanField(default=False, help_text="An organizer chose its division."),
        ),
        migrations.AddField(
            model_name="round",
            name="is_extra",
            field=models.BooleanField(default=False, help_text="Added beside the planned rounds."),
        ),
        migrations.AddField(
            model_name="standing",
            name="division_rank",
            field=models.PositiveIntegerField(
                default=1,
                help_text="The rank that is shown. It starts at 1 in each division or group.",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="every_bye_scores",
            field=models.BooleanField(
                default=False,
                help_text="Also one that all players get. It keeps an old season's figures.",
            ),
        ),
        migrations.AlterField(
            model_name="standing",
            name="rank",
            field=models.PositiveIntegerField(
                help_text="It runs on from one division to the next."
            ),
        ),
    ]
