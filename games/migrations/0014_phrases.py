from django.db import migrations

import splendor_site.core.phrases


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_opened_turns_and_engine_fault"),
    ]

    operations = [
        migrations.AlterField(
            model_name="seat",
            name="plan_note",
            field=splendor_site.core.phrases.PhraseField(
                blank=True, help_text="Secret: why this turn was handed back."
            ),
        ),
    ]
