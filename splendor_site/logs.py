import logging
import re

# What follows the prefix of a secret link, however mangled, and a signature anywhere else.
SECRETS = re.compile(
    r"(?:(?<=/play/)|(?<=/link/))[^\s/]+|[a-z2-7]{26}|(?<=\d-)[a-z2-7]{20}|splendor_[\w-]{40,}"
)


class RedactingFormatter(logging.Formatter):
    """Keeps link and API tokens out of logs, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[token]", super().format(record))
