"""The webhooks app."""

from django.apps import AppConfig


class WebhooksConfig(AppConfig):
    name = "splendor_site.channels.webhooks"
    label = "feeds"  # Its tables and migrations have this name.
