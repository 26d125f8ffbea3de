"""The `outbox` app, which imports every app's email renderers at startup."""

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class OutboxConfig(AppConfig):
    name = "splendor_site.mail.outbox"

    def ready(self) -> None:
        autodiscover_modules("mail")  # Each app registers its renderers there.
