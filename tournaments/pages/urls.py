from django.urls import path

from tournaments.pages import ladder, leagues, organizing

app_name = "tournaments"
urlpatterns = [
    path("leagues/new/", leagues.new_league, name="new-league"),
    path("leagues/<int:pk>/", leagues.league, name="league"),
    path("leagues/<int:pk>/new-ladder/", leagues.new_ladder, name="new-ladder"),
    path("tournaments/<int:pk>/", ladder.ladder, name="tournament"),
    path("tournaments/<int:pk>/games/", ladder.games, name="games"),
    path("tournaments/<int:pk>/challenge/", ladder.challenge, name="challenge"),
    path("tournaments/<int:pk>/organize/", organizing.organize, name="organize"),
    path("tournaments/<int:pk>/start/", organizing.start, name="start"),
    path("tournaments/<int:pk>/settings/", organizing.settings, name="settings"),
    path("entries/<int:pk>/withdraw/", ladder.withdraw, name="withdraw"),
    path("entries/<int:pk>/invite-again/", organizing.invite_again, name="invite-again"),
    path("entries/<int:pk>/move/", organizing.move, name="move"),
    path("tables/<int:pk>/result/", organizing.result, name="result"),
]
