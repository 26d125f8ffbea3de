"""Reading mail that players send: pure functions that would rather ask than guess."""

from games.replies.parsing.findings import Reading
from games.replies.parsing.move_guesses import guesses
from games.replies.parsing.move_lines import is_attempt
from games.replies.parsing.reader import read, read_by_game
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
    "Reading",
    "Unacceptable",
    "addresses_in",
    "cause_of",
    "fingerprint",
    "gist",
    "guesses",
    "is_attempt",
    "is_sending_limit",
    "parse",
    "read",
    "read_by_game",
]
