import logging
import re
from contextvars import ContextVar

request_id = ContextVar("request_id", default="-")

# What follows the prefix of a secret link, however mangled, and a signature anywhere else.
SECRETS = re.compile(
    r"(?:(?<=/play/)|(?<=/link/))[^\s/]+|[a-z2-7]{26}|(?<=\d-)[a-z2-7]{20}|splendor_[\w-]{40,}"
)


class RedactingFormatter(logging.Formatter):
    """Adds the request's id, and keeps link and API tokens out, also of tracebacks."""

    def format(self, record: logging.LogRecord) -> str:
        record.request_id = request_id.get()
        return SECRETS.sub("[token]", super().format(record))
