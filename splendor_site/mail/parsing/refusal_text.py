"""Normalize a server's error text, so that errors for different recipients can be compared."""

import re

from splendor_site.mail.parsing.text import visible_text

LONGEST_REFUSAL = 6000
STATUS = re.compile(r"(?<![\w.])[245]\.[0-9]{1,3}\.[0-9]{1,3}(?!\.?[0-9])")
REPLY_CODE = re.compile(r"(?<![\w./-])[45][0-7][0-9](?![\w/@]|\.\w)")
# These begin only where a run of their characters does, which keeps a search linear.
ADDRESS = re.compile(r"(?<![\w.+'=-])[\w.+'=-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}")
MAILBOX = re.compile(r'(?:"[^"]{1,64}"|(?<![^\s<>:;,("])[^\s<>:;,("@]+)@[\w-]+(?:\.[\w-]+)*')
VARYING = re.compile(
    "|".join(
        (
            r"\bhttps?://\S+",
            # A host. Exchange's `Submission.Exception` is none, by its mixed case.
            r"(?<![\w.-])(?:[\w-]{1,63}\.){1,10}(?:[a-z]{2,24}|[A-Z]{2,24}|Com|Org|Net)\b",
            r"(?<![\w.])[0-9]{1,3}(?:\.[0-9]{1,3}){3}(?:\]?:[0-9]{1,5})?",
            r"(?<![\w:])(?i:ipv6:)?(?:[0-9a-fA-F]{0,4}:){2,7}[0-9a-fA-F]{1,4}\b",  # Or a time.
            r"(?<![\w/])/[\w.-]+/[\w./-]+",  # The file of a mailbox.
            r'(?<=user: )"[^"]{1,64}"',
            r"\b(?i:(?:id|ref|reference|session|hostname) ?[:=]|queued as) ?[\w+/=.-]+",
            r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\b",
        )
    )
)
PIECE = re.compile(r"[^\s:;,()\[\]=]+")
WORD = re.compile(r"[^\W\d_]+")


def without_names(said: str) -> str:
    """Replace each address with @, and remove hosts, links, ids and dates."""
    return visible_text(VARYING.sub(" ", MAILBOX.sub("@", visible_text(said[:LONGEST_REFUSAL]))))


def addresses_in(said: str) -> set[str]:
    """Return the addresses in the text, in lower case and without any +tag."""
    return {re.sub(r"\+.*@", "@", each.lstrip("'")) for each in ADDRESS.findall(said.lower())}


def gist(said: str) -> str:
    """Return a key that is equal for the same error, whatever its recipient or time."""
    text = without_names(said).lower()
    codes = dict.fromkeys(REPLY_CODE.findall(text)[:1] + STATUS.findall(text))
    # A long reply repeats its codes on each line, and any other number is a count or an id.
    pieces = PIECE.findall(STATUS.sub(" ", REPLY_CODE.sub(" ", text)))
    words = WORD.findall(" ".join(piece for piece in pieces if not re.search(r"\d", piece)))
    return " ".join([*codes, *words])
