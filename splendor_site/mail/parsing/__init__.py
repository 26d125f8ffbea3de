"""Parse incoming email: MIME, bounces and automatic replies. Pure."""

from splendor_site.mail.parsing.bounce_causes import Cause, cause_of, is_sending_limit
from splendor_site.mail.parsing.bounces import Bounce
from splendor_site.mail.parsing.fingerprints import fingerprint
from splendor_site.mail.parsing.incoming import Letter, parse
from splendor_site.mail.parsing.mime import MAX_BYTES, Unacceptable
from splendor_site.mail.parsing.refusal_text import addresses_in, gist

__all__ = [
    "MAX_BYTES",
    "Bounce",
    "Cause",
    "Letter",
    "Unacceptable",
    "addresses_in",
    "cause_of",
    "fingerprint",
    "gist",
    "is_sending_limit",
    "parse",
]
