"""The kinds of email that leagues send. `tournaments.mail` has their renderers."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class LeagueMail(TextChoices):
    LADDER_OPENED = "ladder_opened", _("A ladder has opened")
    CHALLENGED = "challenged", _("They are challenged")
    ENTRY_NOTICE = "entry_notice", _("News of their place in a season")
    HANDED_OVER = "handed_over", _("Their entry has passed on")
    ORGANIZER_NOTICE = "organizer_notice", _("A season needs its organizers")
    ANNOUNCEMENT = "announcement", _("An announcement")
    SUMMARY = "summary", _("The organizers' weekly summary")
    REPORTED = "game_reported", _("A reported game, to confirm")
    REPORT_NEWS = "report_news", _("What became of a reported game")
    WEEKLY = "club_week", _("The club's week")
    DELETED = "season_deleted", _("A season is called off")
    FAULT = "season_fault", _("A fault has stopped a season")


class ToPlayer(TextChoices):
    """The kinds of `ENTRY_NOTICE`. The subject is the season's name, followed by the label."""

    BYE = "bye", _("you have a bye")
    APPROVED = "approved", _("you are in")
    WITHDRAWN = "withdrawn", _("you are withdrawn")
    PAUSED = "paused", _("you are paused")
    IDLE = "idle", _("are you still playing?")
    THROUGH = "through", _("you are in the knockout")
    OUT = "out", _("you do not go on")
    LOT = "lot", _("a lot has settled your tie")
    CHANGED = "changed", _("it will be played another way")
    WAITS = "waits", _("you have no game yet")
    MOVED = "moved", _("you have been moved")
    PENALTY = "penalty", _("a change to your points")
    RULING = "ruling", _("a ruling on your game")
    RESEATED = "reseated", _("a correction has changed who goes on")
    CALLED_OFF = "called_off", _("a correction has called off a round")
    REOPENED = "reopened", _("the standings are open again")
    FINAL = "final", _("the final standings")


class ToOrganizers(TextChoices):
    """The kinds of `ORGANIZER_NOTICE`. The subject is the season's name, followed by the label."""

    NEXT_STEP = "next_step", _("it needs you")
    APPLICATION = "application", _("someone asks to join")
    DISPUTE = "dispute", _("a result is disputed")
    REPORT = "report", _("a reported game needs your word")
    TOO_FEW = "too_few", _("too few players have accepted for it to start")
    LATECOMER = "latecomer", _("someone has joined too late to be given games")
    RESUMED = "resumed", _("a late player gets their games, so it goes on")
    FEWER_GAMES = "fewer_games", _("a player has fewer games than the others")
