from django.db import migrations
from django.db.migrations.state import StateApps

from tournaments import markup


def render_texts(apps: StateApps, schema_editor: object) -> None:
    leagues = apps.get_model("tournaments", "League").objects
    for texts in list(leagues.values("pk", "description", "house_rules")):
        leagues.filter(pk=texts["pk"]).update(**markup.rendered(texts))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0010_league_html")]

    operations = [migrations.RunPython(render_texts, migrations.RunPython.noop)]
