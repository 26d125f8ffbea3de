from django.urls import include, path

from games.pages import board, lobby, seat

# The same pages serve a signed-in viewer under /games/, and the holder of a seat's link.
at_the_table = [
    path("", board.board, name="board"),
    path("resign/", seat.resign, name="resign"),
    path("new-link/", seat.new_link, name="new-link"),
    path("record/", seat.record, name="record"),
]

urlpatterns = [
    path("games/new/", lobby.new_game, name="new-game"),
    path("games/<int:pk>/", include((at_the_table, "game"))),
    path("play/<token>/", include((at_the_table, "play"))),
    path("invitation/link/<token>/", lobby.invitation, name="game-invitation"),
]
