"""Giving a penalty. The caller holds the league's lock."""

from splendor_site.accounts.models import User
from splendor_site.core.phrases import Text
from tournaments import phrases
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Act, Entry
from tournaments.selectors import phases
from tournaments.services.core import recording
from tournaments.services.core.notifications import announce, audit, tell_players


def give(entry: Entry, points: float, *, by: User | None, reason: Text) -> None:
    """Take the points off, log that, and email the player."""
    tournament, detail = entry.tournament, phrases.penalty(points)
    phase = phases.reached_by(tournament, entry.pk)
    penalty = entry.penalties.create(points=points, reason=reason, phase=phase)
    audit(Act.PENALIZED, tournament, by, member=entry.member, detail=detail, reason=reason)
    announce("entry.penalized", tournament, player=entry.player, entry=entry.pk, points=points)
    tell_players([entry.pk], ToPlayer.PENALTY, penalty=penalty.pk)
    recording.results_changed(tournament)
