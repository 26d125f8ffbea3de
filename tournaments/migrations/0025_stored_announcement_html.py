from django.db import migrations
from django.db.migrations.state import StateApps

from tournaments import markup


def render_texts(apps: StateApps, schema_editor: object) -> None:
    announcements = apps.get_model("tournaments", "Announcement").objects
    for pk, text in list(announcements.values_list("pk", "text")):
        announcements.filter(pk=pk).update(text_html=markup.html(text))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0024_messages")]

    operations = [migrations.RunPython(render_texts, migrations.RunPython.noop)]
