from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class SiteMail(TextChoices):
    WEBHOOK_DISABLED = "webhook_disabled", _("A webhook is switched off")
    STUCK = "mail_stuck", _("An alert to staff")
    TALK = "talk_reported", _("Table talk is reported")
    TEST = "test", _("A test from staff")
