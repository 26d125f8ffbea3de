"""The app's configuration."""

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "splendor_site.accounts"
