"""The emails about an account: sign-in codes, new addresses, merges and lifted bans."""

from django.urls import reverse
from django.utils.translation import gettext as _

from splendor_site.accounts.mail_kinds import AccountMail
from splendor_site.accounts.models import Address, Ticket, User
from splendor_site.core.links import absolute
from splendor_site.mail.outbox.compose import Mail, letter
from splendor_site.mail.outbox.queue import renders


@renders(AccountMail.SIGN_IN)
def sign_in(ticket: int) -> Mail | None:
    found = Ticket.objects.filter(pk=ticket).first()
    if not (found and found.is_open):
        return None
    subject = _("Sign in to Splendor Post: your code is %(code)s") % {"code": found.code}
    return letter(found.email, subject, "sign_in", {"code": found.code, "link": found.link})


@renders(AccountMail.CONFIRM_ADDRESS)
def confirm_address(ticket: int) -> Mail | None:
    found = Ticket.objects.filter(pk=ticket).first()
    if not (found and found.is_open):
        return None
    context = {
        "text": _(
            "Someone asked to add this email address to their account. If it was you, confirm it:"
        ),
        "label": _("Confirm this address"),
        "link": found.link,
    }
    return letter(found.email, _("Confirm your email address for Splendor Post"), "notice", context)


@renders(AccountMail.MERGED)
def merged(address: int) -> Mail:
    text = _(
        "The site's staff merged your two accounts. You keep all games and leagues, and can sign "
        "in with either email address. If you did not ask for this, tell the staff."
    )
    link = absolute(reverse("accounts:addresses"))
    context = {"text": text, "label": _("See your email addresses"), "link": link}
    to = Address.objects.get(pk=address).email
    return letter(to, _("Your two accounts are now one"), "notice", context)


@renders(AccountMail.BAN_LIFTED)
def ban_lifted(user: int) -> Mail | None:
    found = User.objects.get(pk=user)
    if not (found.is_active and found.email):
        return None
    text = _(
        "The site's staff lifted your ban. You can sign in again, and are back in your leagues. "
        "Games that ended during the ban keep their results."
    )
    context = {"text": text, "label": _("See your games"), "link": absolute(reverse("home"))}
    return letter(found.email, _("You can play on Splendor Post again"), "notice", context)
