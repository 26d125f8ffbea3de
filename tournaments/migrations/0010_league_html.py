from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0009_private_report_reasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="description_html",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="league",
            name="house_rules_html",
            field=models.TextField(blank=True, editable=False),
        ),
    ]
