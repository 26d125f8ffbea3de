"""Reading mail that players send: pure functions that would rather ask than guess."""

from games.replies.bounces import Bounce
from games.replies.fingerprints import fingerprint
from games.replies.letters import Letter, parse
from games.replies.mime import MAX_BYTES, Unacceptable
from games.replies.orders import Reading
from games.replies.reader import read

__all__ = [
    "MAX_BYTES",
    "Bounce",
    "Letter",
    "Reading",
    "Unacceptable",
    "fingerprint",
    "parse",
    "read",
]
