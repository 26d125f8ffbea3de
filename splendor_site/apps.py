from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "splendor_site"

    def ready(self) -> None:
        # Not with the package, so that `cli` can explain a library that fails to load.
        import_module("splendor_site.celery")
        import_module("splendor_site.channels.webhooks.receivers")
        import_module("splendor_site.ops.staff.mail")
        import_module("splendor_site.channels.push.signing_out")
