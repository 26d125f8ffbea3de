import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0016_stored_merges"),
    ]

    operations = [
        migrations.RenameModel("PastName", "Alias"),
        migrations.AlterModelOptions(
            name="alias",
            options={"verbose_name_plural": "aliases"},
        ),
        migrations.AddField(
            model_name="alias",
            name="name",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="member",
            name="first_rating_at",
            field=models.DateTimeField(
                blank=True, help_text="Earlier games do not move the first rating.", null=True
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="namesakes_checked_at",
            field=models.DateTimeField(
                blank=True,
                help_text="Whoever had joined under this name by then is another.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="pastgame",
            name="link",
            field=models.URLField(blank=True, max_length=500),
        ),
        migrations.AddField(
            model_name="pastgame",
            name="season",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="pastgame",
            name="table",
            field=models.OneToOneField(
                blank=True,
                help_text="If the same game has a result here. Only that counts.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="imported_as",
                to="tournaments.table",
            ),
        ),
        migrations.AlterField(
            model_name="alias",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="aliases",
                to="tournaments.member",
            ),
        ),
        migrations.AlterField(
            model_name="alias",
            name="source",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="names",
                to="tournaments.historyimport",
            ),
        ),
    ]
