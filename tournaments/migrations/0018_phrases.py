from django.db import migrations

import splendor_site.core.phrases


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0017_aliases"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditline",
            name="detail",
            field=splendor_site.core.phrases.PhraseField(blank=True),
        ),
        migrations.AlterField(
            model_name="auditline",
            name="reason",
            field=splendor_site.core.phrases.PhraseField(blank=True, max_length=500),
        ),
        migrations.AlterField(
            model_name="dispute",
            name="reason",
            field=splendor_site.core.phrases.PhraseField(max_length=500),
        ),
        migrations.AlterField(
            model_name="ladderstep",
            name="reason",
            field=splendor_site.core.phrases.PhraseField(blank=True, max_length=500),
        ),
        migrations.AlterField(
            model_name="report",
            name="reason",
            field=splendor_site.core.phrases.PhraseField(
                blank=True, help_text="For its state.", max_length=500
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="reason",
            field=splendor_site.core.phrases.PhraseField(blank=True, max_length=500),
        ),
    ]
