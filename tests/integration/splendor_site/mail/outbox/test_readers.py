"""An outbox row names its reader, in whose time zone it is rendered."""

from importlib import import_module

from django.apps import apps
from django.utils import timezone, translation

from games.models import Via
from splendor_site.mail.outbox.models import Message, Priority
from splendor_site.mail.outbox.queue import RENDERERS, enqueue
from splendor_site.portal import account_deletion
from tests.support.games import person, start_game
from tests.support.identity import merge


def record_rendering(monkeypatch):
    seen = []

    def render():
        seen.append((timezone.get_current_timezone_name(), translation.get_language()))

    monkeypatch.setitem(RENDERERS, "note", render)
    return seen


def test_the_zone_is_the_readers_when_the_email_is_sent(ada, deliver, monkeypatch, settings):
    seen = record_rendering(monkeypatch)
    enqueue("note", Priority.BULK, to=ada.pk)
    enqueue("note", Priority.BULK, to=None)
    ada.time_zone = "Asia/Tokyo"
    ada.save()
    with timezone.override("America/Lima"), translation.override("de"):
        deliver()
    assert seen == [("Asia/Tokyo", settings.LANGUAGE_CODE), ("UTC", settings.LANGUAGE_CODE)]


def test_a_merge_passes_the_email_on_and_a_deletion_leaves_no_reader(ada, ben):
    enqueue("note", Priority.BULK, to=ben.pk)
    merge("Ada", "Ben")
    assert Message.objects.get(kind="note").reader == ada
    account_deletion.delete(ada, Via.PAGE)
    assert Message.objects.get(kind="note").reader is None


def test_the_migration_finds_the_readers_that_new_emails_get(open_ladder):
    ladder = open_ladder("Ada", "Dev", "Eli")
    ladder.beat("Dev", "Ada")
    start_game(person("Eli"), person("Ada"))
    rows = Message.objects.exclude(kind="sign_in").values_list("pk", "kind", "reader")
    before = set(rows.all())
    Message.objects.update(reader=None)
    migration = import_module("splendor_site.mail.outbox.migrations.0009_stored_readers")
    migration.set_readers(apps, None)
    assert set(rows.all()) == before
    assert len({kind for _pk, kind, reader in before if reader}) >= 3
