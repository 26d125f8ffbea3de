"""What league emails share: a user's address, and a plain notice with one link."""

from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.links import absolute
from splendor_site.mail.outbox.compose import Mail, letter


def address_of(user: User | None) -> str:
    return user.email if user and user.email and user.is_active else ""


def notice(to: str, subject: str, text: str, path: str) -> Mail | None:
    context = {"text": text, "label": _("Open the page"), "link": absolute(path)}
    return letter(to, subject, "notice", context) if to else None
