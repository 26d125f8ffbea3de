"""Finding and validating email addresses in a cell, at least as strictly as accounts do."""

import email.utils
import re
from urllib.parse import unquote

from splendor_site.core.lists.cleaning import INVISIBLE, trim
from splendor_site.core.text import MAX_ADDRESS

# Enough for any name and address, and it keeps the patterns below fast.
MAX_SEARCHED = 1000
ATOM = r"[-!#$%&'*+/=?^_`{}|~0-9a-z]+"
LOCAL_PART = re.compile(rf"{ATOM}(?:\.{ATOM})*")
LABEL = re.compile(r"(?!-)(?:[^\W_]|-){1,63}(?<!-)")
TOP_LABEL = re.compile(r"[^\W\d_]{2,63}|xn--[a-z0-9]{1,59}")
UNSEEN = re.compile(f"[{INVISIBLE}]")
NAMED = re.compile(r"(?P<name>[^<>]*)<(?P<address>[^<>]*)>")
BRACKETED = re.compile(r"(?P<name>[^@]*)[(\[](?P<address>[^()\[\]@]*@[^()\[\]]*)[)\]]")
MAILTO = re.compile(r'mailto:[^\s"<>()\[\],;]+', re.IGNORECASE)
BETWEEN = re.compile(rf'[\s"“”<>()\[\],;:/|?{INVISIBLE}]+')
AFTER_FIRST = re.compile(r"[\s,;/|<(]|:::")


def is_address(address: str) -> bool:
    local, _, domain = address.rpartition("@")
    if len(address) > MAX_ADDRESS or "=?" in address or not LOCAL_PART.fullmatch(local):
        return False
    *labels, top = domain.split(".")
    if not (labels and TOP_LABEL.fullmatch(top) and all(map(LABEL.fullmatch, labels))):
        return False
    if domain.isascii():
        return True
    try:
        domain.encode("idna")
    except UnicodeError:
        return False
    return max(domain) <= "\uffff"


def bare(text: str) -> str | None:
    """Return the address in lower case if the text is only an address, or else None."""
    address = UNSEEN.sub("", text[:MAX_SEARCHED]).strip().lower()
    if address.startswith("mailto:"):
        address = unquote(address.removeprefix("mailto:").partition("?")[0]).strip().lower()
    if address[:1] in {"'", '"'} and address[0] == address[-1]:
        address = address[1:-1]
    # A leading apostrophe is how a spreadsheet marks text.
    address = address.removeprefix("'")
    return address if is_address(address) else None


def address_in(cell: str) -> str | None:
    """Return the first valid address in a cell, or None."""
    text = cell[:MAX_SEARCHED]
    if "@" not in text and "%40" not in text:
        return None
    if address := bare(text):
        return address
    if link := MAILTO.search(text):
        return address_in(text[: link.start()].strip(" <[(")) or bare(link[0])
    end = AFTER_FIRST.search(text, text.find("@") + 1)
    # In "ann@example.co,uk" the comma is a typo, and cutting there would give a wrong address.
    slip = end and re.fullmatch(r"[, ][a-z]{1,3}", text[end.start() :], re.IGNORECASE)
    if end and not slip and (address := bare(text[: end.start()])):
        return address
    named = NAMED.match(text) or BRACKETED.fullmatch(text)
    return bare(named["address"]) if named else None


def addresses_in(text: str) -> list[str]:
    """Return every word in the text that looks like an address, without validating it."""
    words = BETWEEN.split(text) if "@" in text else []
    return [word.strip(".'!").lower() for word in words if "@" in word[1:-1]]


def name_in(cell: str) -> str:
    """Return the name in "Ada Quill <ada@example.org>", or "" if there is none."""
    text = cell[:MAX_SEARCHED]
    named = NAMED.match(text) or BRACKETED.fullmatch(text)
    return unquoted(named["name"]) if named and "@" not in named["name"] else ""


def unquoted(name: str) -> str:
    name = trim(name)
    if name[:1] + name[1:][-1:] in {"''", "“”", "()", "[]"}:
        return trim(name[1:-1])
    name = trim(email.utils.unquote(name))
    return name[1:-1] if name[:1] + name[1:][-1:] == "''" else name
