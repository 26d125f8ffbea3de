"""Addresses that have unsubscribed, or that bounce."""

from collections.abc import Iterable

from django.utils import timezone

from splendor_site.mail.outbox.models import Recipient


def of(email: str) -> Recipient:
    """Return the row for this address, and create it if there is none."""
    return Recipient.objects.get_or_create(email=email)[0]


def known(email: str | None) -> Recipient:
    """Return the row for this address, or an unsaved blank one."""
    return (Recipient.objects.filter(email=email).first() if email else None) or Recipient()


def paused_among(emails: Iterable[str]) -> set[str]:
    bounced = Recipient.objects.filter(email__in=list(emails)).exclude(bounced_at=None)
    return set(bounced.values_list("email", flat=True))


def stop(email: str) -> None:
    Recipient.objects.update_or_create(email=email, defaults={"stopped_at": timezone.now()})


def mark_bounced(email: str, reason: str) -> None:
    bounce = {"bounced_at": timezone.now(), "bounce": reason[:300]}
    Recipient.objects.update_or_create(email=email, defaults=bounce)


def clear_bounce(email: str) -> bool:
    """Clear the address's bounce. Return True if it had one."""
    bounced = Recipient.objects.filter(email=email).exclude(bounced_at=None)
    return bool(bounced.update(bounced_at=None, bounce=""))


def resume(email: str) -> None:
    Recipient.objects.filter(email=email).update(stopped_at=None, bounced_at=None, bounce="")
