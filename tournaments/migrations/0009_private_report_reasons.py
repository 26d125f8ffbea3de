from django.db import migrations
from django.db.migrations.state import StateApps


def remove_copies(apps: StateApps, schema_editor: object) -> None:
    """A report's reason is for its players and the organizers, so only the report keeps it."""
    results = apps.get_model("tournaments", "Result").objects
    games = apps.get_model("games", "Game").objects
    log = apps.get_model("tournaments", "AuditLine").objects
    log.filter(act__in=["report.counted", "report.rejected"]).update(reason="")
    counted = apps.get_model("tournaments", "Report").objects.filter(state="counted")
    for table, reason in counted.exclude(reason="").values_list("table", "reason"):
        copies = results.filter(table=table, reason=reason)
        for game in games.filter(pk__in=copies.values("game")):
            if game.stored_ruling and game.stored_ruling.get("reason") == reason:
                games.filter(pk=game.pk).update(stored_ruling=game.stored_ruling | {"reason": ""})
        copies.update(reason="")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_stored_clubs"), ("games", "0012_reviews_and_puzzles")]

    operations = [migrations.RunPython(remove_copies, migrations.RunPython.noop)]
