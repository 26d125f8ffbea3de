"""Build, encrypt, sign and post one push (RFC 8291 and RFC 8292)."""

import json
from datetime import timedelta
from email.utils import parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from py_vapid import VapidException

from games import selectors
from games.models import Seat
from games.notifications import player_links
from games.presenting import move_descriptions, words
from splendor_site.channels import safe_http
from splendor_site.channels.push import keys
from splendor_site.channels.push.models import Device
from splendor_site.core.links import absolute

MOST_NEWS = 3
LONGEST_TITLE, LONGEST_BODY = 150, 400  # Even in emoji, a push stays under its 4 KB.
SHORTEST_LIFE, LONGEST_LIFE = timedelta(hours=1), timedelta(days=28)
SIGNED_FOR = timedelta(hours=12)  # Push services accept at most 24 hours, by their own clock.


def send(device: Device, seat: Seat) -> int:
    """Push the seat's turn. Return the push service's HTTP status, or raise `Unreachable`."""
    text = json.dumps(_notice(device, seat), ensure_ascii=False).encode()
    left = (seat.game.deadline or timezone.now()) - timezone.now()
    headers = {
        **_signature(device.endpoint),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(min(max(left, SHORTEST_LIFE), LONGEST_LIFE).total_seconds())),
        "Topic": seat.sign("push")[:24],  # A phone that was off gets only a game's latest turn.
        "Urgency": "high",
    }
    return safe_http.post(device.endpoint, keys.encrypt(text, device), headers).status


def _notice(device: Device, seat: Seat) -> dict[str, object]:
    """Return the payload. A device gets no link that it lacked, and a seat's no other game."""
    game, seen = seat.game, selectors.sight(seat.game, seat)
    news = move_descriptions.tell(seen, selectors.recap(game, seat).news[-MOST_NEWS:])
    title = _("Your turn against %(names)s") % {"names": words.listed(seen.opponents)}
    return {
        "title": title[:LONGEST_TITLE],
        "body": " ".join([f"{game}.", *map(str, news)])[:LONGEST_BODY],
        "url": _url(device, seat),
        "game": game.pk,
        "turn": game.turn,
        "waiting": None if device.seat_id else selectors.turns_of(device.player).count(),
    }


def _url(device: Device, seat: Seat) -> str:
    if device.by_link:
        return player_links.of(device.player).to(seat.game)
    return seat.link if device.seat_id else absolute(seat.game.get_absolute_url())


def _signature(endpoint: str) -> dict[str, str]:
    parts, sender = urlsplit(endpoint), parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    host = parts.netloc.lower().removesuffix(f":{safe_http.PORTS[parts.scheme]}")
    claims = {
        "aud": f"{parts.scheme}://{host}",
        "sub": settings.SITE_URL if settings.SITE_URL.startswith("https:") else f"mailto:{sender}",
        "exp": int((timezone.now() + SIGNED_FOR).timestamp()),
    }
    try:
        return dict(keys.signer().sign(claims))
    except VapidException as error:  # As for an IPv6 address in place of a name.
        raise safe_http.Unreachable(
            _("Notifications cannot be signed for that address.")
        ) from error
