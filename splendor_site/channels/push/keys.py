"""The site's VAPID key, and encryption with a browser's keys."""

import base64

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from py_vapid import Vapid

from splendor_site.channels.push.models import Device, PushKey
from splendor_site.core.errors import Invalid

POINT_BYTES, AUTH_BYTES = 65, 16


def signer() -> Vapid:
    """Return the site's VAPID key. It is created on first use, and stored in the database."""
    stored = PushKey.objects.first()
    stored = stored or PushKey.objects.get_or_create(pk=1, defaults={"private": _new_key()})[0]
    # The strict check would refuse some of the addresses that a site may have.
    return Vapid(Vapid.from_pem(stored.private.encode()).private_key, conf={"no-strict": True})


def public() -> str:
    """Return the public key, which a browser needs as its `applicationServerKey`."""
    point = signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def clean(p256dh: str, auth: str) -> dict[str, str]:
    """Return a browser's keys in unpadded base64url. Raises `Invalid` if they are unusable."""
    point, secret = _decoded(p256dh), _decoded(auth)
    if not _is_public_key(point):
        raise Invalid(_("`p256dh` must be an uncompressed P-256 public key, in base64url."))
    if len(secret) != AUTH_BYTES:
        raise Invalid(_("`auth` must be 16 bytes, in base64url."))
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}


def encrypt(text: bytes, device: Device) -> bytes:
    """Encrypt a payload for one device, with a new ephemeral key."""
    theirs = {"dh": _decoded(device.p256dh), "auth_secret": _decoded(device.auth)}
    once = ec.generate_private_key(ec.SECP256R1())
    return bytes(http_ece.encrypt(text, private_key=once, version="aes128gcm", **theirs))


def _new_key() -> str:
    return str(Vapid(ec.generate_private_key(ec.SECP256R1())).private_pem().decode())


def _decoded(text: str) -> bytes:
    bare = text.rstrip("=")
    try:
        return base64.b64decode(bare + "=" * (-len(bare) % 4), altchars="-_", validate=True)
    except ValueError:
        return b""


def _is_public_key(point: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return len(point) == POINT_BYTES
