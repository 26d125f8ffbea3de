"""The email that tells an owner that their webhook was disabled."""

from django.urls import reverse
from django.utils.translation import gettext as _

from splendor_site.channels.webhooks.mail_kinds import WebhookMail
from splendor_site.channels.webhooks.models import Webhook
from splendor_site.core.links import absolute
from splendor_site.mail.outbox.compose import Mail, letter
from splendor_site.mail.outbox.queue import renders


@renders(WebhookMail.DISABLED)
def disabled(webhook: int) -> Mail | None:
    if (found := Webhook.objects.filter(pk=webhook).exclude(disabled_at=None).first()) is None:
        return None
    path = (
        reverse("league-webhooks", args=[found.league_id])
        if found.league_id
        else reverse("webhooks")
    )
    text = _(
        "Webhook %d is turned off, because its URL is gone or kept failing. Send a test to turn it "
        "on again."
    )
    context = {"text": text % found.pk, "label": _("See its log"), "link": absolute(path)}
    to = (found.owner.owner or found.owner).email
    return letter(to, _("Your webhook is turned off"), "notice", context) if to else None
