"""The routes of the league API, and how a token for one league is limited to it."""

from rest_framework.routers import SimpleRouter

from splendor_site.core.rest import scopes
from tournaments.api import club, entries, fair_play, leagues, reports, tables, tournaments
from tournaments.models import (
    Announcement,
    AuditLine,
    Concern,
    Dispute,
    Entry,
    HistoryImport,
    League,
    Member,
    OpenTable,
    OrganizerMessage,
    PastChampion,
    PastGame,
    Report,
    Round,
    Standing,
    Table,
    Tournament,
)

scopes.LEAGUE_OF |= {League: "pk", Member: "league", Tournament: "league"}
scopes.LEAGUE_OF |= dict.fromkeys([Concern, Entry, Round, Standing, Table], "tournament__league")
scopes.LEAGUE_OF |= {Announcement: "league", AuditLine: "league", Dispute: "member__league"}
scopes.LEAGUE_OF |= dict.fromkeys([HistoryImport, OpenTable, PastChampion], "league")
scopes.LEAGUE_OF |= {PastGame: "source__league", Report: "tournament__league"}
scopes.LEAGUE_OF |= {OrganizerMessage: "league"}

router = SimpleRouter()
router.register("leagues", leagues.LeagueViewSet, basename="league")
router.register("tournaments", tournaments.TournamentViewSet, basename="tournament")
router.register("entries", entries.EntryViewSet, basename="entry")
router.register("tables", tables.TableViewSet, basename="table")
router.register("concerns", fair_play.ConcernViewSet, basename="concern")
router.register("rounds", tables.RoundViewSet, basename="round")
router.register("members", leagues.MemberViewSet, basename="member")
router.register("reports", reports.ReportViewSet, basename="report")
router.register("imports", club.ImportViewSet, basename="import")
router.register("past-champions", club.ChampionViewSet, basename="past-champion")
router.register("open-tables", club.OpenTableViewSet, basename="open-table")

urlpatterns = router.urls
