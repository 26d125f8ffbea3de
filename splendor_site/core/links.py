"""Absolute URLs, and signed links that work without signing in."""

import base64
import hmac
import re
import secrets
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models

TOKEN = re.compile(r"([0-9]{1,18})-([a-z2-7]{26})")
LOCAL_NAMES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


def absolute(path: str) -> str:
    return f"{settings.SITE_URL}{path}"


def is_site_private() -> bool:
    """Return whether real emails are sent with links that open only on the local network."""
    return not settings.MAILBOX_PAGE and is_private(settings.SITE_URL)


def is_private(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(LOCAL_NAMES)


def new_secret() -> str:
    return secrets.token_hex(20)


class Linked(models.Model):
    """A row that a secret link in an email opens.

    Tokens derive from the row's own secret and not from SECRET_KEY, so they survive a restore on
    another machine, and a new secret revokes them.
    """

    secret = models.CharField(max_length=40, default=new_secret, editable=False)

    class Meta:
        abstract = True

    def sign(self, purpose: str) -> str:
        """Return a 130-bit signature in lower case, which is valid for this purpose only."""
        digest = hmac.digest(self.secret.encode(), purpose.encode(), "sha256")
        return base64.b32encode(digest).decode().lower()[:26]

    def token_for(self, purpose: str) -> str:
        return f"{self.pk}-{self.sign(purpose)}"

    @property
    def token(self) -> str:
        return self.token_for("link")

    @classmethod
    def from_token(cls, token: str, purpose: str = "link") -> Self | None:
        """Return the row that the token names, or None if the token is not valid."""
        if not (match := TOKEN.fullmatch(token)):
            return None
        row = cls._default_manager.filter(pk=match[1]).first()
        return row if row and hmac.compare_digest(row.sign(purpose), match[2]) else None
