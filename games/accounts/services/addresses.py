"""A user's further addresses. Each is proven by a link mailed to it."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Address, Ticket, User
from games.accounts.services import people, tickets
from games.outbox.models import Priority
from games.outbox.queue import enqueue
from games.refusals import Conflict, TooMany

REQUESTS_A_DAY = 5


@transaction.atomic
def request(user: User, email: str) -> None:
    now = timezone.now()
    if user.is_bot:
        raise Conflict("bot_account", _("A bot account has no address."))
    if people.owner_of(email) == user:
        raise Conflict("address_known", _("That address is already yours."))
    today = Ticket.objects.filter(user=user, created_at__gt=now - timedelta(days=1))
    if today.count() >= REQUESTS_A_DAY:
        raise TooMany("too_many_addresses", _("You have added enough addresses for one day."))
    ticket = Ticket.objects.create(
        purpose=Ticket.Purpose.ADD_ADDRESS,
        email=email,
        user=user,
        expires_at=now + tickets.LIFETIME,
    )
    enqueue("confirm_address", Priority.SIGN_IN, ticket=ticket.pk)


def confirm(ticket: Ticket, user: User) -> None:
    """It takes both the link and the account, so that a stray tap gives no address away."""
    if ticket.user != user:
        raise Conflict("other_account", _("Sign in to the account that asked for this address."))
    try:
        with transaction.atomic():
            tickets.use_up(ticket)
            Address.objects.create(user=user, email=ticket.email)
    except IntegrityError:
        raise Conflict("address_taken", _("That address already has an account.")) from None


def make_primary(address: Address) -> None:
    address.user.email = address.email
    address.user.save(update_fields=["email"])


@transaction.atomic
def remove(address: Address) -> None:
    if User.objects.select_for_update().get(pk=address.user_id).email == address.email:
        raise Conflict("primary_address", _("Your mail goes there. Choose another address first."))
    address.delete()
