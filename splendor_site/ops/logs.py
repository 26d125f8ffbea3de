"""The log formatter, which adds the request's id and hides secrets."""

import logging
import re
from contextvars import ContextVar

request_id = ContextVar("request_id", default="-")

# Matches whatever follows /play/ or /link/, and signatures and API keys anywhere.
SECRETS = re.compile(
    r"(?:(?<=/play/)|(?<=/link/))[^\s/]+|[a-z2-7]{26}|(?<=\d-)[a-z2-7]{20}|splendor_[\w-]{40,}"
)


class RedactingFormatter(logging.Formatter):
    """Adds the request's id, and redacts link and API tokens, in tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        record.request_id = request_id.get()
        return SECRETS.sub("[token]", super().format(record))
