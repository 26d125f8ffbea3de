"""Where an invitation is emailed, and whether it has arrived as far as the site can tell."""

from collections.abc import Collection, Iterable, Mapping

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from splendor_site.accounts.models import Address, Invitation, User
from splendor_site.mail.outbox import recipients
from splendor_site.mail.outbox.models import Fault, Message, Recipient
from splendor_site.mail.outbox.queue import topic


class Trouble(TextChoices):
    """Why an invitation has not arrived. A server's own words could reveal an address."""

    HELD = "held", _("Not sent: earlier invitations to this address were not accepted.")
    STOPPED = "stopped", _("Not sent: this address has unsubscribed.")
    BOUNCED = "bounced", _("Our emails do not reach this address.")
    LATE = "late", _("The email has not arrived yet. We keep trying.")


def address_of(invitation: Invitation) -> str:
    return addresses_of([invitation])[invitation.pk]


def addresses_of(invitations: Collection[Invitation]) -> dict[int, str]:
    """Map each invitation's id to the address to email.

    That is the invitee's primary address, or without an account the one that the inviter gave. The
    given address is also used if it belongs to the invitee and their primary one bounces.
    """
    given = Address.objects.filter(email__in=[each.email for each in invitations])
    owners = dict(given.values_list("email", "user"))
    invitees = {each.pk: each.account_id or owners.get(each.email, 0) for each in invitations}
    present = dict(User.objects.filter(pk__in=invitees.values()).values_list("pk", "email"))
    bouncing = recipients.paused_among(filter(None, present.values()))

    def address(invitation: Invitation) -> str:
        email = present.get(invitee := invitees[invitation.pk])
        if not email or (email in bouncing and owners.get(invitation.email) == invitee):
            return invitation.email
        return email

    return {each.pk: address(each) for each in invitations}


def troubles(invitations: Iterable[Invitation]) -> dict[int, Trouble]:
    """Map the id of each open invitation that has not arrived to the reason, in a few queries."""
    unanswered = {topic(invitation=each.pk): each for each in invitations if each.is_open}
    mail: dict[str, list[Message]] = {about: [] for about in unanswered}
    kinds = Invitation.Kind.values
    for message in Message.objects.filter(topic__in=mail, kind__in=kinds).defer("fingerprint"):
        mail[message.topic].append(message)
    emails = addresses_of(unanswered.values())
    known = Recipient.objects.in_bulk(list(emails.values()), field_name="email")
    return {
        each.pk: trouble
        for about, each in unanswered.items()
        if (trouble := _trouble(each, mail[about], emails[each.pk], known))
    }


def _trouble(
    invitation: Invitation, mail: list[Message], email: str, known: Mapping[str, Recipient]
) -> Trouble | None:
    if any(each.state == Message.State.SENT and not each.delayed_at for each in mail):
        return None
    recipient = known.get(email, Recipient())
    mail = [each for each in mail if each.recipient in {"", email}]  # Not to an earlier address.
    faults = {each.fault for each in mail}
    if recipient.stopped_at or Fault.STOPPED in faults:
        return Trouble.STOPPED
    if recipient.bounced_at or Fault.PAUSED in faults:
        return Trouble.BOUNCED
    if invitation.held:
        return Trouble.HELD
    if any(each.state == Message.State.FAILED for each in mail):
        return Trouble.BOUNCED
    long_ago = timezone.now() - Message.LATE
    is_late = any(each.is_pending and each.owed_at < long_ago for each in mail)
    return Trouble.LATE if is_late or any(each.error for each in mail) else None
