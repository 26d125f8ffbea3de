from rest_framework.routers import SimpleRouter

from games.api import components, games

router = SimpleRouter()
router.register("games", games.GameViewSet, basename="game")
router.register("cards", components.CardViewSet, basename="card")
router.register("nobles", components.NobleViewSet, basename="noble")

urlpatterns = router.urls
