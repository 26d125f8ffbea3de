from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("feeds", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="refused_since",
            field=models.DateTimeField(blank=True, help_text="Its first 4xx answer.", null=True),
        ),
    ]
