"""Making every client of a `rediss://` URL check the server's certificate and name."""

import ssl
from urllib.parse import SplitResult, parse_qsl, urlencode

from django.core.exceptions import ImproperlyConfigured


def verifying(url: SplitResult) -> str:
    """Return the URL with TLS verification options added. Celery verifies nothing by default."""
    query = dict(parse_qsl(url.query))
    # Celery's manual writes CERT_REQUIRED, which only Celery understands.
    demand = query.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if demand not in {"required", "optional", "none"}:
        raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs must be required or none.")
    query["ssl_cert_reqs"] = demand
    query.setdefault("ssl_check_hostname", "false" if demand == "none" else "true")
    if authority := query.get("ssl_ca_certs"):
        try:
            ssl.create_default_context(cafile=authority)
        except OSError as error:
            raise ImproperlyConfigured(
                f"In REDIS_URL, ssl_ca_certs must be a readable PEM file: {error.strerror}."
            ) from None
    return url._replace(query=urlencode(query)).geturl()
