"""A tournament's mail. None of it carries a seat's link: that is for turn mail alone."""

from django.utils.translation import gettext as _

from games import reply_tokens
from games.accounts.models import User
from games.links import absolute
from games.outbox.letters import Mail, letter
from games.outbox.queue import renders
from tournaments.models import Challenge, Standing, Tournament
from tournaments.selectors import leagues


@renders("tournament_invitation")
def invited(invitation: int, nudge: bool = False) -> Mail | None:
    entry = leagues.entries().filter(invitation=invitation).first()
    if not (entry and entry.invitation and entry.awaits_answer):
        return None
    tournament = entry.tournament
    subject = _("You are invited to play Splendor in %(name)s") % {"name": tournament.name}
    if nudge:
        subject = _("Still open: %(subject)s") % {"subject": subject}
    token = reply_tokens.for_invitation(entry.invitation)
    link = absolute(entry.invitation.get_absolute_url())
    context = {"tournament": tournament, "invitation": entry.invitation, "link": link}
    return letter(entry.email, subject, "tournaments/invitation", context, reply_token=token)


@renders("ladder_opened")
def ladder_opened(entry: int) -> Mail | None:
    standing = Standing.objects.filter(entry=entry).first()
    if standing is None:
        return None
    tournament = standing.tournament
    subject = _("%(name)s is open for challenges") % {"name": tournament.name}
    return _to_player(standing.entry.player, subject, "opened", tournament, rung=standing.rank)


@renders("challenged")
def challenged(table: int) -> Mail | None:
    """For a defender who moves second. Once their own turn has come, its mail says more."""
    challenge = Challenge.objects.filter(table=table, table__game__to_move=0, table__game__turn=1)
    if not (found := challenge.first()):
        return None
    tournament, challenger = found.table.tournament, found.challenger.name
    subject = _("%(challenger)s challenges you in %(name)s")
    subject %= {"challenger": challenger, "name": tournament.name}
    defender = found.defender.player
    return _to_player(defender, subject, "challenged", tournament, challenger=challenger)


def _to_player(
    player: User | None, subject: str, template: str, tournament: Tournament, **context: object
) -> Mail | None:
    if not (player and player.email and player.is_active):
        return None
    context |= {"tournament": tournament, "link": absolute(tournament.get_absolute_url())}
    return letter(player.email, subject, f"tournaments/{template}", context)
