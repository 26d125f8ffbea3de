"""The URLs of the game pages."""

from django.urls import include, path

from games.views import (
    board,
    concerns,
    dispute,
    holidays,
    lobby,
    log,
    mail,
    next_game,
    planning,
    polling,
    puzzle,
    replay,
    review,
    seat,
)

# The same pages serve a signed-in viewer under /games/, and the holder of a link.
at_the_table = [
    path("", board.board, name="board"),
    path("resign/", seat.resign, name="resign"),
    path("new-link/", seat.new_link, name="new-link"),
    path("pulse/", polling.pulse, name="pulse"),
    path("in-view/", polling.in_view, name="in-view"),
    path("say/", seat.say, name="say"),
    path("report-talk/", seat.report_talk, name="report-talk"),
    path("concern/", concerns.concern, name="concern"),
    path("plan/", planning.plan, name="plan"),
    path("more-time/", seat.more_time, name="more-time"),
    path("mute/", seat.mute, name="mute"),
    path("notes/", seat.notes, name="notes"),
    path("watching/", seat.watching, name="watching"),
    path("rematch/", seat.rematch, name="rematch"),
    path("dispute/", dispute.dispute, name="dispute"),
    path("sign-in/", seat.sign_in, name="sign-in"),
    path("log/", log.log, name="log"),
    path("replay/", replay.replay, name="replay"),
    path("review/", review.review, name="review"),
    path("play-on/", review.play_on, name="play-on"),
    path("deal/", replay.deal, name="deal"),
    path("record/", replay.record, name="record"),
]

urlpatterns = [
    path("games/", lobby.watch, name="watch"),
    path("games/new/", lobby.new_game, name="new-game"),
    path("games/practice/", lobby.practise, name="practice"),
    path("puzzle/", puzzle.todays, name="puzzle"),
    path("puzzle/<day>/", puzzle.puzzle, name="puzzle-of"),
    path("settings/holidays/", holidays.holidays, name="holidays"),
    path("games/<int:pk>/", include((at_the_table, "game"))),
    path("play/<token>/", include((at_the_table, "play"))),
    path("turns/link/<token>/<int:pk>/", include((at_the_table, "turn"))),
    path("settings/mail/new-links/", next_game.replace_links, name="new-links"),
    path("invitation/link/<token>/", lobby.invitation, name="game_invitation"),
    path("confirm/link/<token>/", mail.confirm_reply, name="confirm-reply"),
    path("unsubscribe/link/<token>/", mail.unsubscribe, name="unsubscribe"),
    path("mail/link/<token>/", mail.less_mail, name="less-mail"),
    path("settings/mail/", mail.settings, name="mail-settings"),
    path("settings/mail/resume/", mail.resume, name="resume-mail"),
]
