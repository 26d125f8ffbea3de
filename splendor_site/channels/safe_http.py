"""POST to a URL that a user gave, without letting it reach the site's own network."""

import re
import socket
import ssl
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from splendor_site.core.links import LOCAL_NAMES

SECONDS = 10
LONGEST_WAIT = timedelta(days=1)
GLOBAL_IPV6 = ip_network("2000::/3")
PORTS = {"http": 80, "https": 443}


class Unreachable(Exception):
    """The URL is not allowed, or did not answer. The message is for the user."""


def parse(url: str) -> SplitResult:
    """Validate a URL without a DNS lookup. Raises `Unreachable` if it is not allowed."""
    try:
        parts = urlsplit(url)
        is_plain = (
            url.isascii() and url.isprintable() and " " not in url and "@" not in parts.netloc
        )
        if not (is_plain and parts.scheme in PORTS and parts.hostname and parts.port != 0):
            raise Unreachable(
                _("Enter an http or https URL, with no password or special characters.")
            )
    except ValueError as error:
        raise Unreachable(_("That is not a valid URL.")) from error
    with suppress(ValueError):
        _require_allowed(
            "127.0.0.1"
            if f".{parts.hostname}".endswith(LOCAL_NAMES) and not settings.WEBHOOK_NETWORKS
            else parts.hostname
        )
    return parts


class Answer(NamedTuple):
    status: int
    retry_after: timedelta


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    """POST to the IP address that was checked, and follow no redirect. Raises `Unreachable`."""
    parts = parse(url)
    host, port = parts.hostname or "", parts.port or PORTS[parts.scheme]
    try:
        addresses = resolve(host, port)
        for address in addresses:
            _require_allowed(address)
        # A socket's timeout is for each read, so the whole exchange needs a deadline too.
        with (
            _connect(addresses, port) as link,
            _deadline(link),
            closing(HTTPConnection(host, port)) as http,
        ):
            http.sock = link
            if parts.scheme == "https":
                http.sock = ssl.create_default_context().wrap_socket(link, server_hostname=host)
            path = f"{parts.path or '/'}{'?' if parts.query else ''}{parts.query}"
            http.request("POST", path, body, {"Host": parts.netloc, **headers})
            with http.getresponse() as response:
                return Answer(response.status, _retry_after(response.getheader("Retry-After", "")))
    except (OSError, HTTPException, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise Unreachable(_("It did not answer: %s") % cause) from error


def _retry_after(text: str) -> timedelta:
    """Parse Retry-After, which is a date or seconds. Discord gives seconds with a fraction."""
    if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", text.strip()):
        seconds = float(text)
    else:
        seconds = (parse_http_date_safe(text) or 0) - timezone.now().timestamp()
    return min(timedelta(seconds=max(seconds, 0)), LONGEST_WAIT)


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def _connect(addresses: list[str], port: int) -> socket.socket:
    first, last = addresses[0], addresses[-1]  # Usually one of each family.
    if first != last:
        with suppress(OSError):
            return socket.create_connection((first, port), SECONDS / 2)
    return socket.create_connection((last, port), SECONDS)


@contextmanager
def _deadline(link: socket.socket) -> Iterator[None]:
    """Shut the socket down if the block takes longer than `SECONDS`."""

    def cut() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    with link.dup() as handle:  # TLS takes the original over.
        timer = threading.Timer(SECONDS, cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _require_allowed(text: str) -> None:
    address = ip_address(text)
    is_public = address.is_global and not address.is_multicast
    if isinstance(address, IPv6Address):  # Some ranges are IPv4 addresses in disguise.
        is_public &= address in GLOBAL_IPV6 and not (address.sixtofour or address.teredo)
    if not (is_public or any(address in network for network in settings.WEBHOOK_NETWORKS)):
        raise Unreachable(_("That address is not public. This site only calls public URLs."))
