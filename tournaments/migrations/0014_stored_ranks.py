from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import F, Min


def fill(apps: StateApps, schema_editor: object) -> None:
    """Finished seasons keep their points. Ranks start at 1 in each division that is shown."""
    seasons = apps.get_model("tournaments", "Tournament").objects
    standings = apps.get_model("tournaments", "Standing").objects
    seasons.filter(stage__in=["closed", "signed_off"]).update(every_bye_scores=True)
    seasons.filter(stage__in=["playing", "played_out", "closed"]).update(standings_stale=True)
    standings.update(division_rank=F("rank"))
    # The sweep ranks the seasons under way again, groups among them.
    divided = standings.filter(tournament__format="divisions").order_by()
    tops = divided.values_list("tournament", "entry__division").annotate(Min("rank"))
    for season, division, top in list(tops):
        own = standings.filter(tournament=season, entry__division=division)
        own.update(division_rank=F("rank") - top + 1)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0013_fair_seasons")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
