from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_help_texts"),
    ]

    operations = [
        migrations.RenameField("puzzle", "stored_riddle", "stored_problem"),
    ]
