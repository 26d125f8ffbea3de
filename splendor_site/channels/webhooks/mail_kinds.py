"""The kinds of email about webhooks."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class WebhookMail(TextChoices):
    DISABLED = "webhook_disabled", _("A webhook is turned off")
