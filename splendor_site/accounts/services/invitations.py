"""Sending and answering invitations, whether to a game, to a season or to organize."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.accounts.models import FirstContact, Invitation, User
from splendor_site.accounts.services import people
from splendor_site.core.errors import Conflict, TooMany
from splendor_site.mail.outbox.models import Message, Priority, Share
from splendor_site.mail.outbox.queue import enqueue, enqueue_many, topic, withdraw

NEW_ADDRESSES_A_DAY = 100
NUDGE_AFTER = timedelta(days=4)
# After this many unaccepted invitations from one inviter to one address, no more are emailed.
UNACCEPTED_TO_STRANGER, UNACCEPTED_TO_PLAYER = 2, 10

Responder = Callable[[Invitation, bool], str | None]
R = TypeVar("R", bound=Responder)
_responders: dict[str, Responder] = {}


@transaction.atomic
def invite(
    inviter: User,
    emails: Sequence[str],
    kind: Invitation.Kind,
    names: Mapping[str, str] | None = None,
    unseen: Collection[str] = (),
    accounts: Mapping[str, User] | None = None,
    note: str = "",
) -> list[Invitation]:
    """Create an invitation for each address, in order, and queue its email and one reminder.

    `unseen` are the addresses of players who were invited by name or id. They count against the
    daily quota, or anyone could email every player by id. `accounts` maps an address to the account
    that it stands for, which by default is its owner.
    """
    User.objects.select_for_update(no_key=True).get(pk=inviter.pk)  # Guards the counts below.
    earlier = inviter.invitations_sent.filter(email__in=emails)
    invitees = people.owners_of(emails) if accounts is None else accounts
    players = set(invitees)
    # The inviter need not learn of a ban.
    unmailed = {email for email, user in invitees.items() if not user.is_active}
    strangers = set(emails) - (players - {*unseen}) - _contacted(inviter, emails)
    _require_quota(inviter, len(strangers))
    lately = earlier.filter(held=False, expires_at__gt=timezone.now())
    ignored = Counter(lately.exclude(state="accepted").values_list("email", flat=True))

    def invitation(email: str) -> Invitation:
        limit = UNACCEPTED_TO_PLAYER if email in players else UNACCEPTED_TO_STRANGER
        return Invitation(
            kind=kind,
            email=email,
            account=invitees.get(email),
            name=(names or {}).get(email, ""),
            note=note,
            by_name=email in unseen,
            inviter=inviter,
            to_stranger=email in strangers,
            held=email in unmailed or (ignored[email] >= limit and not inviter.is_staff),
            expires_at=timezone.now() + Invitation.LIFETIME,
        )

    made = Invitation.objects.bulk_create(map(invitation, emails))
    mailed = [invitation for invitation in made if not invitation.held]
    # Someone without an account gets no reminders once they are invited a second time.
    again = {each.email for each in mailed if ignored[each.email]} - players
    topics = [
        topic(invitation=pk) for pk in lately.filter(email__in=again).values_list("pk", flat=True)
    ]
    withdraw(Message.objects.filter(topic__in=topics, ids__nudge=True))
    _mail(kind, mailed, unnudged=again)
    return made


def invite_bot(inviter: User, bot: User, kind: Invitation.Kind) -> Invitation:
    """Invite a bot account. It gets no email, and finds the invitation through the API."""
    if Invitation.objects.open().to(bot).filter(inviter=inviter).count() >= UNACCEPTED_TO_PLAYER:
        raise TooMany(
            "too_many_invitations",
            _("That bot has not answered 10 of your invitations. Wait until it does."),
        )
    expires_at = timezone.now() + Invitation.LIFETIME
    return inviter.invitations_sent.create(
        kind=kind, account=bot, by_name=True, expires_at=expires_at
    )


def account_of(invitation: Invitation, profile: people.Profile) -> User:
    """Return the account of the person who accepts, creating it if needed.

    A new account takes the profile's name, or else the one that the inviter gave.
    """
    email, name = invitation.email, profile.name or invitation.name
    user = invitation.account or people.accounts_for({email: name})[email]
    people.require_not_banned(user)
    return people.fill_in(user, profile)


def send_missed(user: User) -> None:
    """Email again their open invitations that have not arrived, once their address has changed."""
    for invitation in Invitation.objects.open().to(user).filter(held=False):
        mail = Message.objects.filter(kind=invitation.kind, topic=topic(invitation=invitation.pk))
        has_arrived = mail.filter(state=Message.State.SENT, delayed_at=None).exists()
        if not (has_arrived or mail.owed().filter(attempts=0).exists()):
            withdraw(mail.owed())
            kind = Invitation.Kind(invitation.kind)
            enqueue(kind, Priority.BULK, to=user.pk, invitation=invitation.pk)


def responds_to(kind: Invitation.Kind) -> Callable[[R], R]:
    """Register the function that accepts or declines this kind of invitation."""

    def register(responder: R) -> R:
        _responders[kind] = responder
        return responder

    return register


def respond(invitation: Invitation, *, accepts: bool) -> str | None:
    """Accept or decline the invitation. Return any extra message for the invitee."""
    return _responders[invitation.kind](invitation, accepts)


def held_back_with(invitation: Invitation) -> QuerySet[Invitation]:
    """Return the inviter's other open invitations to this address that were not emailed."""
    held = Invitation.objects.open().filter(email=invitation.email, held=True)
    return held.filter(inviter=invitation.inviter_id).exclude(pk=invitation.pk)


def answer(invitation: Invitation, state: Invitation.State) -> bool:
    """Close an open invitation. Return False if it already had this answer.

    Raises Conflict if it has expired or has another answer.
    """
    if Invitation.objects.open().filter(pk=invitation.pk).update(state=state):
        invitation.state = state
        if state == Invitation.State.ACCEPTED:
            _release(held_back_with(invitation))
        return True
    invitation.refresh_from_db()
    if invitation.state == state:
        return False
    raise Conflict("invitation_closed", why_closed(invitation))


def why_closed(invitation: Invitation) -> str:
    reasons: dict[str, str] = {
        Invitation.State.ACCEPTED: _("This invitation has been accepted."),
        Invitation.State.DECLINED: _("This invitation has been declined."),
        Invitation.State.WITHDRAWN: _("This invitation has been cancelled."),
    }
    return reasons.get(invitation.state, _("This invitation has expired."))


def new_addresses_left(sender: User) -> int | None:
    """Return how many more new addresses the user may email today. Staff have no limit."""
    if sender.is_staff:
        return None
    since = timezone.now() - timedelta(days=1)
    invited = sender.invitations_sent.filter(to_stranger=True, created_at__gt=since)
    contacted = sender.first_contacts.filter(at__gt=since)
    return max(NEW_ADDRESSES_A_DAY - invited.count() - contacted.count(), 0)


def new_among(sender: User, emails: Collection[str]) -> set[str]:
    """Return the addresses that have no account, and that this user has never had emailed."""
    return set(emails) - people.owners_of(emails).keys() - _contacted(sender, emails)


def count_as_contacted(sender: User, emails: Collection[str]) -> None:
    """Count new addresses against the user's daily limit. The caller has locked the user."""
    FirstContact.objects.bulk_create(FirstContact(sender=sender, email=each) for each in emails)


def _contacted(sender: User, emails: Collection[str]) -> set[str]:
    return {
        email
        for rows in (sender.invitations_sent.all(), sender.first_contacts.all())
        for email in rows.filter(email__in=emails).values_list("email", flat=True)
    }


def _require_quota(inviter: User, wanted: int) -> None:
    if wanted and (left := new_addresses_left(inviter)) is not None and wanted > left:
        message = _(
            "You can invite %(most)s new email addresses a day. This needs %(wanted)s, and you "
            "have %(left)s left. Invite the rest tomorrow, or ask the site's staff."
        )
        facts = {"most": NEW_ADDRESSES_A_DAY, "wanted": wanted, "left": left}
        raise TooMany("too_many_invitations", message % facts, retry_after=24 * 3600)


def _release(held: QuerySet[Invitation]) -> None:
    """Email the invitations that were held back."""
    for invitation in held:
        _mail(invitation.kind, [invitation])
    held.update(held=False)


def _mail(kind: str, invitations: list[Invitation], unnudged: Container[str] = ()) -> None:
    owners = people.owners_of(invitation.email for invitation in invitations)
    owner_ids = {email: user.pk for email, user in owners.items()}
    readers = {i: i.account_id or owner_ids.get(i.email) for i in invitations}
    send = partial(enqueue_many, Invitation.Kind(kind), Priority.BULK)
    for share, is_proven in (("", True), (Share.INVITED, False)):
        each = [i for i in invitations if bool(readers[i]) == is_proven]
        send(((readers[i], {"invitation": i.pk}) for i in each), share=share)
        nudges = (
            (readers[i], {"invitation": i.pk, "nudge": True})
            for i in each
            if i.email not in unnudged
        )
        send(nudges, share=share, at=timezone.now() + NUDGE_AFTER)
