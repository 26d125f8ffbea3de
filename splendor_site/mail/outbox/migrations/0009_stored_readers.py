"""Give stored emails their reader. Sent ones get it too, since a bounce has them sent again."""

from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations

BATCH = 500
# The first of these that an email's ids contain leads to its reader: by which model, lookup and
# field. Emails with none of them, such as a sign-in code, show no time.
PATHS = {
    "user": ("accounts.User", "pk", "pk"),
    "reader": ("accounts.User", "pk", "pk"),
    "staff": ("accounts.User", "pk", "pk"),
    "seat": ("games.Seat", "pk", "player"),
    "entry": ("tournaments.Entry", "pk", "member__user"),
    "report_line": ("tournaments.ReportLine", "pk", "member__user"),
    "table": ("tournaments.Challenge", "table", "defender__member__user"),
    "invitation": ("accounts.Invitation", "pk", "account"),
}


def set_readers(apps: Apps, _editor: object) -> None:
    messages = apps.get_model("outbox", "Message").objects
    readers = {
        name: dict(apps.get_model(model).objects.values_list(key, field))
        for name, (model, key, field) in PATHS.items()
    }
    by_reader = defaultdict(list)
    for pk, ids in messages.values_list("pk", "ids").iterator():
        name = next((name for name in PATHS if name in ids), None)
        if name and (reader := readers[name].get(ids[name])):
            by_reader[reader].append(pk)
    for reader, pks in by_reader.items():
        for start in range(0, len(pks), BATCH):
            messages.filter(pk__in=pks[start : start + BATCH]).update(reader=reader)


class Migration(migrations.Migration):
    dependencies = [
        ("outbox", "0008_reader"),
        ("accounts", "0008_one_identity"),
        ("games", "0013_opened_turns_and_engine_fault"),
        ("tournaments", "0016_stored_merges"),
    ]

    operations = [migrations.RunPython(set_readers, migrations.RunPython.noop)]
