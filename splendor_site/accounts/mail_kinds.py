"""The kinds of email that accounts put in the outbox."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class AccountMail(TextChoices):
    SIGN_IN = "sign_in", _("A sign-in code")
    CONFIRM_ADDRESS = "confirm_address", _("A link to confirm an email address")
    MERGED = "accounts_merged", _("Staff merged two accounts")
    BAN_LIFTED = "ban_lifted", _("Staff lifted a ban")
