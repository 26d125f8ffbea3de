"""Reading people who were typed or copied from an email client, any number to a line.

`email.utils.getaddresses` does not work here: it splits "Park, Pat <pat@example.org>" in two, and
it handles semicolons and typos differently between releases of Python.
"""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from itertools import islice, pairwise

from splendor_site.core.lists import limits
from splendor_site.core.lists.addresses import BRACKETED, NAMED, address_in, bare, unquoted
from splendor_site.core.lists.cleaning import trim
from splendor_site.core.lists.header import address_columns, find_header, is_title
from splendor_site.core.lists.values import Player, Row

LEAD = re.compile(
    r"[>\s]*(?:[-*•]\s+|(?P<rank>\d{1,5})[.)]\s+)?"
    r"(?:(?:to|cc|bcc|from|an|von|à|para|aan|name|e-?mail):\s*)?",
    re.IGNORECASE,
)
OTHER_FIELD = re.compile(r"[>\s]*(?:subject|sent|date|betreff|gesendet|objet):", re.IGNORECASE)
# Email clients repeat an address as a mailto link after it, or in the name before it.
LINK = re.compile(r"(?<=[\w'])(?:<mailto:[^<>]{0,300}>| <mailto:[^<>]{0,300}> ?(?=>))")
ECHO = re.compile(r"(?: \(|(?<![^\s,;\"])'?)[^\s,;<>()\"@]{1,64}@[^\s,;<>()\"]{1,200}\)?(?=\"? ?<)")
PIECE = re.compile(
    r'(?:[^,;\t"<(]+|"(?:[^"\\]|\\.){0,200}"|<[^<>]{0,300}>|\([^()]{0,200}\)|["<(])+'
)
AND = re.compile(r"^ ?(?:and|&) ")
MISTYPED = re.compile(r"@|\w\.\w\w{1,60}\.\w|\.(?:com|org|net)\b")


def is_list(rows: list[Row], separator: str) -> bool:
    """Return whether these first rows are a free-form list of people rather than a table."""
    header = find_header(rows)
    if header is not None and len(rows[header].cells) > 1:
        return False
    found = [(row, at) for row in rows if (at := address_columns(row))]
    if not found:
        later = (cell for row in rows for at, cell in row.cells.items() if at)
        return not any(separator != "," or re.search(r"[\d@]", cell) for cell in later) or (
            len(rows) == 1
        )
    if len(found) == 1 and len(found[0][1]) > 1:
        return True
    return 2 * sum(_is_record(row, at, separator) for row, at in found) <= len(found)


def _is_record(row: Row, addresses: list[int], separator: str) -> bool:
    if all("@" in cell for at, cell in row.cells.items() if at not in addresses):
        return False
    return separator == "\t" or not any("<" in row.cells[at] for at in addresses)


def without_titles(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Return the lines that hold people, and the titles and email headers that do not."""
    start, has_addresses = 0, any("@" in row.cells[0] for row in rows)
    # A blank line marks the line above it as a title, unless the list is double-spaced.
    tight = next((one for one, two in pairwise(rows) if two.number == one.number + 1), rows[-1])
    for row, below in pairwise(rows[: limits.MAX_PREAMBLE]):
        line = LEAD.sub("", row.cells[0][:200], count=1)
        if MISTYPED.search(row.cells[0]) or below.cells[0].lstrip("> ").startswith("<"):
            break
        is_apart = has_addresses and below.number > row.number + 1 and below is tight
        if not (is_apart or is_title(line) or find_header([Row(1, {0: line})]) is not None):
            break
        start += 1
    fields = {row.number: row for row in rows[start:] if OTHER_FIELD.match(row.cells[0])}
    return [r for r in rows[start:] if r.number not in fields], [*rows[:start], *fields.values()]


def entries(rows: list[Row]) -> list[Player]:
    """Return the people on these lines, not yet validated."""
    found = list(islice(_by_line(rows), 2 * limits.MAX_ROWS + 1))
    if len(found) > 2 * limits.MAX_ROWS:
        raise limits.too_many_rows()
    # Names on lines of their own belong to the addresses below, or above, if most have one.
    step = -1 if found and not found[0].name and not found[-1].email else 1
    found = found[::step]
    pairs = {
        at
        for at, (one, other) in enumerate(pairwise(found))
        if not (one.email or other.name) and one.row != other.row
    }
    if 2 * len(pairs) > sum(not entry.name for entry in found):
        found = [
            entry._replace(email=found[at + 1].email) if at in pairs else entry
            for at, entry in enumerate(found)
            if at - 1 not in pairs
        ]
    return found[::step]


def _by_line(rows: list[Row]) -> Iterator[Player]:
    carried = ""
    has_runs = any(row.cells[0].count(",") > 1 and "@" not in row.cells[0] for row in rows)
    for row, below in pairwise([*rows, Row(0, {0: ""})]):
        lead = LEAD.match(row.cells[0])
        rank = float(lead["rank"]) if lead and lead["rank"] else None
        line, carried = _unfolded(carried + LEAD.sub("", row.cells[0], count=1), below.cells[0])
        line = ECHO.sub("", LINK.sub("", line)) if "<" in line and "@" in line else line
        for piece in _pieces(line, has_runs=has_runs):
            yield from (Player(*person, row.number, rank) for person in _people(piece))


def _unfolded(line: str, below: str) -> tuple[str, str]:
    """Split off the end of a line if it continues on the next, as email clients wrap anywhere."""
    gap = re.compile("[,;]").search(line, line.rfind("@")) if "@" in line else None
    head, tail = (line[: gap.end()], line[gap.end() :]) if gap else ("", line)
    below = below.lstrip("> ")
    is_open = (tail.endswith("<") or tail.count('"') % 2) and ">" in below
    if "@" in tail or len(tail) > 200 or not tail.strip():
        return line, ""
    is_folded = is_open or below.startswith("<") or (head and "<" in below)
    return (head, f"{tail} ") if is_folded else (line, "")


def _pieces(line: str, *, has_runs: bool) -> Iterator[str]:
    """Split a line at commas and semicolons, but not inside "Last, First".

    With `has_runs`, other lines list several names, so a single comma separates people too.
    """
    waiting, is_pair = "", line.count(",") == 1 and not (has_runs or MISTYPED.search(line))
    is_outlook = ">;" in line
    for found in PIECE.finditer(line):
        if not (piece := trim(found[0])):
            continue
        is_named = "<" in piece[1:] and not piece.startswith('"')
        are_two = (
            " " in waiting and " " in _name(piece) and not (is_outlook or waiting[0].islower())
        )
        if waiting and (is_named or is_pair) and not are_two:
            piece, waiting = f"{waiting}, {piece}", ""
        elif waiting and not is_named and address_in(piece):
            piece, waiting = f"{waiting} <{address_in(piece)}>", ""
        if waiting:
            yield waiting
        is_whole = MISTYPED.search(piece) or line[found.end() : found.end() + 1] == ";"
        waiting = "" if is_whole else piece
        if is_whole:
            yield piece
    if waiting:
        yield waiting


def _name(piece: str) -> str:
    return re.sub(r" \w\.?$", "", piece.partition("<")[0].strip())


def _people(piece: str) -> Iterator[tuple[str, str]]:
    """Yield each name and address in a piece, in which only spaces separate people."""
    at = 0
    while named := NAMED.match(piece, at):
        yield _decoded(unquoted(AND.sub("", named["name"]))), trim(named["address"]) or named[0]
        at = named.end()
    if len(rest := trim(piece[at:])) < 400 and (bracketed := BRACKETED.fullmatch(rest)):
        yield unquoted(bracketed["name"]), bracketed["address"]
    elif rest and (not at or "@" in rest):
        yield from _loose(rest)


def _loose(piece: str) -> Iterator[tuple[str, str]]:
    words = piece.split()
    addresses = [word.rstrip(".") for word in words if "@" in word]
    name = unquoted(" ".join(word for word in words if "@" not in word).strip(" -\u2013\u2014:"))
    if len(addresses) > 1:
        yield from (("", address) for address in addresses)
    elif not addresses:
        yield ("", piece) if MISTYPED.search(piece) else (name, "")
    # "sol ibarrez@example.org" is more likely a typo than a name and an address.
    elif not bare(addresses[0]) or (len(words) == 2 and name.islower() and name == words[0]):
        yield "", piece
    else:
        yield name, addresses[0]


def _decoded(name: str) -> str:
    """Decode RFC 2047 encoded words, as in a name that was copied from an email's source."""
    if not name.startswith("=?") or len(name) > 400:
        return name
    try:
        return trim(str(make_header(decode_header(name))))
    except (HeaderParseError, LookupError, ValueError):
        return name
