"""The texts of the emails about a season's slow-play rule."""

from django.utils.translation import gettext as _

from tournaments import wording
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Act, AuditLine, Entry


def to_player(entry: Entry, kind: ToPlayer) -> str:
    """Return the text of a warning or of a changed rule, or "" if it is no longer true."""
    rule = wording.slow_play_rule(entry.tournament)
    if kind == ToPlayer.SLOW_RULE:
        return rule or _("The season no longer has a slow-play rule.")
    if not (rule and entry.slow_play):
        return ""
    lines = AuditLine.objects.filter(act=Act.WARNED, tournament=entry.tournament)
    reason = lines.filter(member=entry.member).latest("pk").reason
    advice = _("Please move sooner. You can plan moves in advance, and book a holiday when away.")
    return "\n\n".join([str(reason), advice, _("The rule: %s") % rule])
