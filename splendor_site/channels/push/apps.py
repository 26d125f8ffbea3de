"""The `push` app, which registers itself with `games` at startup."""

from importlib import import_module

from django.apps import AppConfig

from games.notifications import push_hooks


class PushConfig(AppConfig):
    name = "splendor_site.channels.push"

    def ready(self) -> None:
        hooks = import_module("splendor_site.channels.push.hooks")
        push_hooks.register(hooks.WebPush())
        import_module("splendor_site.channels.push.receivers")
        import_module("splendor_site.channels.push.signing_out")
