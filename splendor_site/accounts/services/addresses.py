"""Adding, choosing and removing a user's email addresses."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.accounts.mail_kinds import AccountMail
from splendor_site.accounts.models import Address, Invitation, Ticket, User
from splendor_site.accounts.services import invitations, people, tickets
from splendor_site.accounts.signals import address_changed, address_left, address_removed
from splendor_site.core.errors import Conflict, TooMany
from splendor_site.mail.outbox import recipients
from splendor_site.mail.outbox.models import Priority, Share
from splendor_site.mail.outbox.queue import enqueue_many

REQUESTS_A_DAY = 5


@transaction.atomic
def request(user: User, email: str) -> None:
    """Email a confirmation link to an address that the user wants to add."""
    now = timezone.now()
    if user.is_bot:
        raise Conflict("bot_account", _("A bot account cannot have an email address."))
    if people.owner_of(email) == user:
        raise Conflict("address_known", _("That email address is already yours."))
    today = Ticket.objects.filter(user=user, created_at__gt=now - timedelta(days=1))
    if today.count() >= REQUESTS_A_DAY:
        raise TooMany(
            "too_many_addresses",
            _("You have added too many email addresses today. Try again tomorrow."),
        )
    ticket = Ticket.objects.create(
        purpose=Ticket.Purpose.ADD_ADDRESS,
        email=email,
        user=user,
        expires_at=now + tickets.LIFETIME,
    )
    each = [(user.pk, {"ticket": ticket.pk})]
    enqueue_many(AccountMail.CONFIRM_ADDRESS, Priority.SIGN_IN, each, share=Share.VISITOR)


def confirm(ticket: Ticket, user: User) -> None:
    """Add the ticket's address. The user must be the one who asked for it.

    The link alone is not enough, or a stray tap could give an address to someone else's account.
    """
    if ticket.user != user:
        raise Conflict(
            "other_account", _("Sign in to the account that asked to add this email address.")
        )
    try:
        with transaction.atomic():
            tickets.use_up(ticket)
            address = Address.objects.create(user=user, email=ticket.email)
    except IntegrityError:
        raise Conflict("address_taken", _("That email address already has an account.")) from None
    if recipients.known(user.email).bounced_at:  # Their primary address bounces, so replace it.
        make_primary(address)


def is_alias(one: str, other: str) -> bool:
    """Return whether two addresses differ only by a +tag or by Gmail's dots."""

    def mailbox(email: str) -> tuple[str, str]:
        name, _at, domain = email.rpartition("@")
        name, domain = name.partition("+")[0], domain.replace("googlemail.com", "gmail.com")
        return name.replace(".", "") if domain == "gmail.com" else name, domain

    return mailbox(one) == mailbox(other)


def add_alias(user: User, email: str) -> bool:
    """Add an alias of a verified address. Return False if another account has it."""
    return Address.objects.get_or_create(email=email, defaults={"user": user})[0].user == user


@transaction.atomic
def make_primary(address: Address) -> None:
    """Send the user's email to this address from now on. An opt-out carries over to it."""
    user = address.user
    if user.email == address.email:
        return
    wants_none = recipients.known(user.email).stopped_at
    people.change(user, email=address.email)
    recipients.resume(address.email)
    if wants_none:
        recipients.stop(address.email)
    invitations.send_missed(user)
    address_left.send(User, user=user)
    address_changed.send(User, user=user)


def note_alive(user: User, email: str) -> None:
    """Clear an address's bounce, because the user has just acted on an email sent to it."""
    if recipients.clear_bounce(email) and email == user.email:
        address_changed.send(User, user=user)


@transaction.atomic
def remove(address: Address) -> None:
    """Remove an address. Invitations and roster entries for it are linked to the account first."""
    user = User.objects.select_for_update(no_key=True).get(pk=address.user_id)
    if user.email == address.email:
        raise Conflict(
            "primary_address",
            _("This is your main email address. Make another one your main address first."),
        )
    Invitation.objects.filter(email=address.email, account=None).update(account=user)
    address_removed.send(User, user=user, email=address.email)
    address.delete()
