import splendor_site.core.phrases
from django.db import migrations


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
