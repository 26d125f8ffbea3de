"""The app's configuration."""

from django.apps import AppConfig


class IdempotencyConfig(AppConfig):
    name = "splendor_site.core.idempotency"
    label = "rest"  # Applied migrations and backups are recorded under this label.
