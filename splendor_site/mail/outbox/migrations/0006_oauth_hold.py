from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("outbox", "0005_delayed_mail"),
    ]

    operations = [
        migrations.AlterField(
            model_name="hold",
            name="kind",
            field=models.CharField(
                choices=[
                    ("down", "the mail server cannot be reached"),
                    ("login", "the mail server refuses the site's user or password"),
                    ("oauth", "the site cannot sign in to its Microsoft mailbox"),
                    ("refused", "the mail server does not take it"),
                    ("returned", "it keeps coming back"),
                ],
                default="down",
                max_length=10,
            ),
        ),
    ]
