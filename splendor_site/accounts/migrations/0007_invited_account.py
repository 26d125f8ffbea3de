from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_bots_by_id")]

    operations = [migrations.RenameField("invitation", "bot", "account")]
