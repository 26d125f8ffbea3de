"""Validating the OAuth settings for a Microsoft mailbox."""

import re
from collections.abc import Mapping
from ipaddress import ip_address
from typing import Any
from urllib.parse import SplitResult

from django.core.exceptions import ImproperlyConfigured

LOGIN_URL = "https://login.microsoftonline.com"
TOKENS_FILE = "microsoft_tokens.json"


def client_id(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", text.lower()):
        # The value is not repeated, since it may be a client secret pasted by mistake.
        raise ImproperlyConfigured(
            "MICROSOFT_CLIENT_ID must look like 00001111-aaaa-2222-bbbb-3333cccc4444."
        )
    return text.lower()


def tenant(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,252}", text.lower()):
        raise ImproperlyConfigured(
            "MICROSOFT_TENANT must be a domain, a directory ID, consumers, organizations or "
            f"common, not {text!r}."
        )
    return text.lower()


def login_url(url: SplitResult | None) -> str:
    if url is None:
        return LOGIN_URL
    if url.path.strip("/") or url.query or url.fragment or "@" in url.netloc:
        raise ImproperlyConfigured("MICROSOFT_LOGIN_URL must be a scheme and a host, with no path.")
    if url.scheme != "https" and not _is_loopback(url.hostname or ""):
        raise ImproperlyConfigured("MICROSOFT_LOGIN_URL must use https, except on loopback.")
    return f"{url.scheme}://{url.netloc}"


def require_encryption(name: str, server: Mapping[str, Any]) -> None:
    if not (server["tls"] or server["ssl"] or _is_loopback(server["host"])):
        raise ImproperlyConfigured(
            f"{name} would send Microsoft's token unencrypted. Add +tls or +ssl to its scheme."
        )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
