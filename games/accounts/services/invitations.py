"""What invitations to games and to tournaments have in common."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Invitation, User
from games.refusals import Conflict


def invite(inviter: User, emails: Sequence[str]) -> list[Invitation]:
    """One invitation for each address, in order. The caller queues the mail."""
    expires_at = timezone.now() + Invitation.LIFETIME
    return Invitation.objects.bulk_create(
        Invitation(email=email, inviter=inviter, expires_at=expires_at) for email in emails
    )


def answer(invitation: Invitation, state: Invitation.State) -> bool:
    """Close an open invitation. False if it had this answer already, so that retries are safe."""
    if Invitation.objects.open().filter(pk=invitation.pk).update(state=state):
        invitation.state = state
        return True
    invitation.refresh_from_db()
    if invitation.state == state:
        return False
    raise Conflict("invitation_closed", why_closed(invitation))


def why_closed(invitation: Invitation) -> str:
    reasons: dict[str, str] = {
        Invitation.State.ACCEPTED: _("This invitation has been accepted."),
        Invitation.State.DECLINED: _("This invitation has been declined."),
        Invitation.State.WITHDRAWN: _("This invitation has been withdrawn."),
    }
    return reasons.get(invitation.state, _("This invitation has expired."))
