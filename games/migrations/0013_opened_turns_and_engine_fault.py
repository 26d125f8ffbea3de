from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_reviews_and_puzzles"),
    ]

    operations = [
        migrations.CreateModel(
            name="EngineFault",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("failing_since", models.DateTimeField()),
                ("retry_at", models.DateTimeField()),
                ("error", models.CharField(max_length=300)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="clock_opened_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When the player opened it, on a site that sends no email.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="is_unopened",
            field=models.BooleanField(default=False, help_text="The clock waits to be opened."),
        ),
    ]
