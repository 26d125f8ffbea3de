from rest_framework.routers import SimpleRouter

from tournaments.api import entries, leagues, tables, tournaments

router = SimpleRouter()
router.register("leagues", leagues.LeagueViewSet, basename="league")
router.register("tournaments", tournaments.TournamentViewSet, basename="tournament")
router.register("entries", entries.EntryViewSet, basename="entry")
router.register("tables", tables.TableViewSet, basename="table")
router.register("rounds", tables.RoundViewSet, basename="round")
router.register("members", leagues.MemberViewSet, basename="member")

urlpatterns = router.urls
