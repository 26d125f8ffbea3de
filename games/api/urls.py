from django.urls import path
from rest_framework.routers import SimpleRouter

from games.api import games, me

router = SimpleRouter()
router.register("games", games.GameViewSet, basename="game")

urlpatterns = [
    *router.urls,
    path("me/turns/", me.MyTurns.as_view(), name="my-turns"),
    path("me/invitations/", me.MyInvitations.as_view(), name="my-invitations"),
]
