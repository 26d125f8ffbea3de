from django.urls import path

from tournaments.pages import (
    entries,
    invitation,
    leagues,
    organizing,
    roster,
    rounds,
    setting_up,
    standings,
    tables,
)

app_name = "tournaments"
urlpatterns = [
    path("leagues/new/", leagues.new_league, name="new-league"),
    path("leagues/<int:pk>/", leagues.league, name="league"),
    path("leagues/<int:pk>/log/", leagues.audit, name="audit"),
    path("leagues/<int:pk>/champions/", leagues.champions, name="champions"),
    path("leagues/<int:pk>/rename/", leagues.rename, name="rename"),
    path("leagues/<int:pk>/announce/", leagues.announce, name="announce"),
    path("leagues/<int:pk>/organizers/", leagues.invite_organizer, name="invite-organizer"),
    path(
        "leagues/<int:pk>/organizers/<int:player>/",
        leagues.remove_organizer,
        name="remove-organizer",
    ),
    path("leagues/<int:pk>/leave/", leagues.leave, name="leave-league"),
    path("leagues/<int:pk>/roster/", roster.roster, name="roster"),
    path("leagues/<int:pk>/roster/confirm/", roster.confirm_import, name="confirm-import"),
    path("leagues/<int:pk>/plan/", setting_up.plan, name="plan"),
    path("leagues/<int:pk>/new-tournament/", setting_up.new_tournament, name="new-tournament"),
    path("members/<int:pk>/", roster.change_member, name="change-member"),
    path("members/<int:pk>/remove/", roster.remove_member, name="remove-member"),
    path("tournaments/join/link/<token>/", invitation.join, name="join"),
    path("tournaments/<int:pk>/", standings.standings, name="tournament"),
    path("tournaments/<int:pk>/games/", standings.games, name="games"),
    path("tournaments/<int:pk>/cross-table/", standings.cross_table, name="cross-table"),
    path("tournaments/<int:pk>/bracket/", standings.bracket, name="bracket"),
    path("tournaments/<int:pk>/rungs/", standings.rungs, name="rungs"),
    path("tournaments/<int:pk>/standings.csv", standings.export, name="export"),
    path("tournaments/<int:pk>/challenge/", entries.challenge, name="challenge"),
    path("tournaments/<int:pk>/settings/", setting_up.change_settings, name="settings"),
    path("tournaments/<int:pk>/organize/", organizing.organize, name="organize"),
    *(
        path(f"tournaments/<int:pk>/{button}/", organizing.press, {"button": button}, name=button)
        for button in ("start", "enter-roster", "replace-link", "lot", "play-off")
    ),
    path("tournaments/<int:pk>/close/", organizing.close, name="close"),
    path("tournaments/<int:pk>/sign-off/", organizing.sign_off, name="sign-off"),
    path("tournaments/<int:pk>/next-season/", organizing.next_season, name="next-season"),
    path("tournaments/<int:pk>/draft/", rounds.draft, name="draft"),
    path("tournaments/<int:pk>/add-table/", rounds.add_table, name="add-table"),
    path("tournaments/<int:pk>/results/", tables.quick_results, name="results"),
    path("tournaments/<int:pk>/face-to-face/", tables.face_to_face, name="face-to-face"),
    path("rounds/<int:pk>/sheets/", rounds.sheets, name="sheets"),
    path("rounds/<int:pk>/end-date/", rounds.end_date, name="end-date"),
    path("rounds/<int:pk>/end/", rounds.end, name="end-round"),
    path("entries/<int:pk>/", entries.entry, name="entry"),
    path("entries/<int:pk>/withdraw/", entries.withdraw, name="withdraw"),
    path("entries/<int:pk>/pause/", entries.pause, {"paused": True}, name="pause"),
    path("entries/<int:pk>/resume/", entries.pause, {"paused": False}, name="resume"),
    path("entries/<int:pk>/approve/", entries.let_in, {"applied": True}, name="approve"),
    path("entries/<int:pk>/invite-again/", entries.let_in, {"applied": False}, name="invite-again"),
    path("entries/<int:pk>/move/", entries.move, name="move"),
    path("entries/<int:pk>/penalty/", entries.penalize, name="penalize"),
    path("entries/<int:pk>/readdress/", entries.readdress, name="readdress"),
    path("entries/<int:pk>/substitute/", entries.substitute, name="substitute"),
    path("tables/<int:pk>/", tables.table, name="table"),
    path("tables/<int:pk>/result/", tables.result, name="result"),
    path("tables/<int:pk>/dispute/", tables.dispute, name="dispute"),
    *(
        path(f"tables/<int:pk>/{ruling}/", tables.rule, {"ruling": ruling}, name=ruling)
        for ruling in ("uphold", "void", "replay")
    ),
]
