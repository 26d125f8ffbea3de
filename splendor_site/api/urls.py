"""The routes under /api/v1/."""

from django.urls import include, path
from rest_framework.routers import SimpleRouter

from splendor_site.api import openapi
from splendor_site.channels.events import api as events_api
from splendor_site.channels.push import api as push_api
from splendor_site.channels.webhooks import api as webhooks_api
from splendor_site.ops.staff import api as staff_api
from splendor_site.portal.api import me, people


class LeagueChannels(events_api.LeagueEventRoutes, webhooks_api.LeagueWebhookRoutes):
    pass


router = SimpleRouter()
router.register("me", me.MeViewSet, basename="my")
router.register("me/push", push_api.PushViewSet, basename="push")
router.register("leagues", LeagueChannels, basename="league")
router.register("webhooks", webhooks_api.WebhookViewSet, basename="webhook")
router.register("players", people.PlayerViewSet, basename="player")
router.register("tokens", people.TokenViewSet, basename="token")
router.register("bots", people.BotViewSet, basename="bot")
router.register("staff/people", staff_api.PeopleViewSet, basename="staff-person")
router.register("staff/talk", staff_api.TalkViewSet, basename="staff-talk")
router.register("staff/backups", staff_api.BackupViewSet, basename="staff-backup")

app_name = "api"
urlpatterns = [
    path("", include("games.api.urls")),
    path("", include("tournaments.api.urls")),
    path("me/", me.MeViewSet.as_view({"get": "show", "patch": "change"}), name="me"),
    *router.urls,
    path("schema/", openapi.schema, name="schema"),
    path("docs/", openapi.docs, name="docs"),
]
