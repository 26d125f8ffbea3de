from django.db import migrations
from django.db.migrations.state import StateApps


def add_bans(apps: StateApps, schema_editor: object) -> None:
    """The first release only deactivated an account. It took nothing that a lift must restore."""
    ban = apps.get_model("accounts", "Ban")
    nothing: dict[str, list[int]] = {"members": [], "entries": [], "leagues": [], "terms": []}
    deactivated = apps.get_model("accounts", "User").objects.filter(is_active=False, ban=None)
    ban.objects.bulk_create(ban(user=user, reason="", taken=nothing) for user in deactivated)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_one_identity")]

    operations = [migrations.RunPython(add_bans, migrations.RunPython.noop)]
