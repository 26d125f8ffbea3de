"""The texts of the emails about a season's slow-play rule."""

from django.utils.translation import gettext as _

from tournaments import wording
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Act, AuditLine, Entry, Tournament


def to_player(entry: Entry, kind: ToPlayer) -> str:
    """Return the text of a warning or of a changed rule, or "" if it is no longer true."""
    rule = wording.slow_play_rule(entry.tournament)
    if kind == ToPlayer.SLOW_RULE:
        return _changed(entry.tournament)
    if not (rule and entry.slow_play):
        return ""
    lines = AuditLine.objects.filter(act=Act.WARNED, tournament=entry.tournament)
    reason = lines.filter(member=entry.member).latest("pk").reason
    advice = _("Please move sooner. You can plan moves in advance, and book a holiday when away.")
    return "\n\n".join([str(reason), advice, _("The rule: %s") % rule])


def _changed(tournament: Tournament) -> str:
    if not (rule := tournament.slow_play_rule):
        return _("The season no longer has a slow-play rule.")
    said = [wording.slow_play_rule(tournament)]
    if not rule.points:
        said.append(_("From now on, slow play costs no points."))
    said.append(_("Earlier turns and warnings do not count. Any penalty already given stays."))
    return "\n\n".join(said)
