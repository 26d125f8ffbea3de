"""Turning BACKUP_URL into the settings of a django-storages backend."""

from importlib.util import find_spec
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote

from django.core.exceptions import ImproperlyConfigured

CLIENT = "boto3"


def storage(url: SplitResult) -> dict[str, Any]:
    """Return an entry for STORAGES. The URL's query gives further options, like `endpoint_url`."""
    if find_spec(CLIENT) is None:
        raise ImproperlyConfigured("BACKUP_URL needs one more package: pip install boto3.")
    options = {
        "bucket_name": url.hostname,
        "location": unquote(url.path).strip("/"),
        "access_key": unquote(url.username or "") or None,
        "secret_key": unquote(url.password or "") or None,
        **dict(parse_qsl(url.query)),
    }
    return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}
