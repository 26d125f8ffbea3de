"""What the site stores as a phrase is written for whoever reads it, and typed text never is."""

import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.utils import timezone, translation

from games.models import Game, Ruling
from games.play import rulings
from splendor_site.core import phrases as core
from splendor_site.ops.backups import tables
from splendor_site.portal import export
from tests.support.games import person
from tests.support.leagues import body
from tournaments import phrases
from tournaments.models import AuditLine, Dispute, Table
from tournaments.services.results import rulings as league_rulings

# Stored rows hold these codes and parameters. Changing one needs a data migration.
WITHOUT_PARAMETERS = """
    dispute.no_reason entry.banned entry.idle entry.left_league entry.merged entry.never_moved
    entry.no_address entry.no_organizer game.corrected game.played_elsewhere game.player_added
    game.player_replaced game.match_decided
    log.all_rounds log.new_join_link report.before_opening report.has_result report.not_two_players
    report.off report.player_left report.reseated report.season_over schedule.changed
    schedule.latecomer log.new_room_link
"""
WITH_PARAMETERS = {
    "entry.slow_play": (
        {"mean_seconds": 43201, "limit_seconds": 43200},
        "Slow play: a turn took 12.1 hours on average, and the limit is 12 hours.",
    ),
    "log.division": ({"format_name": "groups", "number": 2}, "Group B"),
    "log.extension": ({"seconds": 7200}, "2 hours"),
    "log.games": ({"count": 3}, "Games: 3"),
    "log.league_settings": (
        {"changes": {"public": True, "description": None, "time_zone": ""}},
        "Public: yes; Description; Time zone: none",
    ),
    "log.lot": (
        {"rank": 1, "seed": "ab", "order": [7, 5]},
        "For rank 1. Random seed: ab. Order of entries: 7, 5",
    ),
    "log.penalty": ({"points": 1.5}, "-1.5 points"),
    "log.players": ({"count": 3}, "Players: 3"),
    "log.round": ({"number": 3, "to_final": 1, "by_hand": True}, "Final, paired by hand"),
    "log.rung": ({"rung": 2}, "to rank 2"),
    "log.season_settings": (
        {
            "format_name": "groups",
            "changes": [["division_size", 4, 5], ["tie_breaks", [], ["wins"]]],
        },
        "Players per group: 4 → 5; Tie-breaks: none → Wins",
    ),
}


def test_every_code_that_may_be_stored_is_still_written():
    assert core.WRITERS.keys() == {
        *WITHOUT_PARAMETERS.split(),
        *WITH_PARAMETERS,
        "plan.handed_back",
    }
    assert all(str(core.Phrase(code)) for code in WITHOUT_PARAMETERS.split())
    for code, (params, words) in WITH_PARAMETERS.items():
        assert str(core.Phrase(code, params)) == words


def test_a_line_of_the_log_is_written_in_the_readers_language_and_zone(season):
    noon = (datetime.now(UTC) + timedelta(days=30)).replace(hour=12, minute=0)
    season("swiss", "AB").configure(closes_at=noon.isoformat())
    detail = AuditLine.objects.latest("pk").detail
    with timezone.override(ZoneInfo("Asia/Tokyo")):
        english = str(detail)
        with translation.override("de"):
            assert str(detail) != english
    assert english.startswith("End the season on: none → ")
    assert english.endswith("21:00 JST")


@pytest.mark.parametrize(
    "typed", ["Late", "100%s", core.PhraseField.PREFIX + '{"code": "entry.idle", "params": {}}']
)
def test_an_organizers_reason_comes_back_as_it_was_typed(season, typed):
    contest = season("swiss", "AB")
    body(contest.of_league("pause", reason=typed))
    assert body(contest.of_league("audit"))["results"][0]["reason"] == typed
    assert AuditLine.objects.get(reason=typed).reason == typed


def test_the_database_and_a_backup_hold_the_code_and_no_sentence(season):
    season("swiss", "AB")
    line = AuditLine.objects.filter(act="entries.added").latest("pk")
    with connection.cursor() as cursor:
        cursor.execute("SELECT detail FROM tournaments_auditline WHERE id = %s", [line.pk])
        assert cursor.fetchone()[0].endswith('{"code": "log.players", "params": {"count": 2}}')
    backed_up = json.loads(json.dumps(line.detail, default=tables.encode))
    assert core.PhraseField().to_python(backed_up) == phrases.players(2)


def test_a_cancelled_game_keeps_its_reason_as_a_phrase(game):
    rulings.overrule(game.pk, Ruling([], phrases.CORRECTED))
    assert Game.objects.get(pk=game.pk).ruling.reason == phrases.CORRECTED


def test_a_download_has_words_in_place_of_phrases(season):
    contest = season("swiss", ["Ada", "Ben"], online=True)
    contest.start()
    contest.decide()
    league_rulings.dispute(Table.objects.get(), by=person("Ada"), reason=phrases.NO_REASON)
    assert Dispute.objects.get().reason == phrases.NO_REASON
    [league] = export.export(person("Ada"))["leagues"]
    assert league["disputes"][0]["reason"] == "No reason given"
