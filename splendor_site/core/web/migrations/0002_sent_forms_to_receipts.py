"""Moves the remembered forms into the table of receipts."""

import json

from django.db import migrations
from django.db.migrations.state import StateApps


def copy_sent_forms(apps: StateApps, schema_editor: object) -> None:
    receipt = apps.get_model("rest", "Receipt")
    outcome = ("location", "messages", "session_key", "browser")
    receipt.objects.bulk_create(
        receipt(
            key=sent.digest,
            digest=sent.digest,
            status=302 if sent.location else 200,
            body=json.dumps({name: getattr(sent, name) for name in outcome}),
            at=sent.at,
        )
        for sent in apps.get_model("web", "SentForm").objects.all()
    )


def delete_form_receipts(apps: StateApps, schema_editor: object) -> None:
    apps.get_model("rest", "Receipt").objects.filter(user=None).delete()


class Migration(migrations.Migration):
    dependencies = [("web", "0001_sent_forms"), ("rest", "0002_form_receipts")]

    operations = [
        migrations.RunPython(copy_sent_forms, delete_form_receipts),
        migrations.DeleteModel("SentForm"),
    ]
