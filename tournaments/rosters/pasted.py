"""Reading addresses that were copied from a mail app or typed, any number to a line."""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header, make_header

from tournaments.rosters import limits
from tournaments.rosters.addresses import BRACKETED, NAMED, address_in, bare, unquoted
from tournaments.rosters.cleaning import trim
from tournaments.rosters.header import address_columns, find_header, is_caption
from tournaments.rosters.values import Entry, Row

FIELD = re.compile(r"(?:to|cc|bcc|from|an|à|para|aan):\s*", re.IGNORECASE)
BULLET = re.compile(r"(?:[-*•]|(?P<rank>\d{1,5})[.)])\s+")
PIECE = re.compile(r'(?:"(?:[^"\\]|\\.){0,200}+"|<[^<>]{0,300}+>|\([^()]{0,200}+\)|[^,;\t])++')
# Mail apps fold long lines anywhere, even between a name and its address.
FOLD = re.compile(r"[^,;>@]$")
MISTYPED = re.compile(r"@|\w\.\w+\.\w|\.(?:com|org|net)\b")


def is_list(rows: list[Row], separator: str) -> bool:
    """Whether these first rows of a text are a run of addresses rather than a table."""
    header = find_header(rows)
    if header is not None and len(rows[header].cells) > 1:
        return False
    found = [(row, at) for row in rows if (at := address_columns(row))]
    tabular = [at for row, at in found if _is_record(row, at, separator)]
    if len(found) == 1 and len(found[0][1]) > 1:
        return True
    return 2 * len(tabular) <= len(found) and any("@" in "".join(r.cells.values()) for r in rows)


def _is_record(row: Row, addresses: list[int], separator: str) -> bool:
    others = [cell for at, cell in row.cells.items() if at not in addresses]
    if all("@" in cell for cell in others):
        return False
    if separator == "\t":
        return True
    cells = [row.cells[at] for at in addresses]
    return not any("<" in cell and not cell.startswith("<") for cell in cells)


def entries(text: str) -> Iterator[Entry]:
    started, carried = False, ""
    lines = text.split("\n", limits.LAST_ROW)
    if len(lines) > limits.LAST_ROW and lines.pop().strip(",;\t\n "):
        raise limits.too_far()
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if not started and "@" not in line and _is_title(line, following):
            continue
        started = started or "@" in line
        bullet = BULLET.match(line.lstrip())
        rank = float(bullet["rank"]) if bullet and bullet["rank"] else None
        content = line.lstrip()[bullet.end() if bullet else 0 :]
        pieces = list(_pieces(carried + content[_field_end(content) :]))
        carried = ""
        if pieces and "@" not in pieces[-1] and _continues(pieces, line, following):
            carried = f"{pieces.pop()} "
        for piece in pieces:
            for name, address in _people(piece):
                yield Entry(number, name, address, rank)


def _field_end(line: str) -> int:
    found = FIELD.match(line)
    return found.end() if found else 0


def _is_title(line: str, following: str) -> bool:
    cell = trim(line[:200]).strip(',;"')
    if MISTYPED.search(cell) or following.lstrip().startswith("<"):
        return False
    return not following.strip(",;\t ") or is_caption(cell) or _is_heading(cell)


def _is_heading(cell: str) -> bool:
    return find_header([Row(1, {0: cell}, {})]) is not None


def _continues(pieces: list[str], line: str, following: str) -> bool:
    if len(pieces[-1]) > 200 or not FOLD.search(line.rstrip()[-1:]):
        return False
    return following.lstrip().startswith("<") or (len(pieces) > 1 and "<" in following)


def _pieces(line: str) -> Iterator[str]:
    """The line cut at commas and semicolons, but not inside Outlook's "Last, First <address>"."""
    waiting = ""
    for found in _bounded(line):
        if not (piece := trim(found[0])):
            continue
        if waiting and "<" in piece[1:] and not piece.startswith('"'):
            piece, waiting = f"{waiting}, {piece}", ""
        elif waiting and "<" not in piece[1:] and address_in(piece):
            piece, waiting = f"{waiting} <{address_in(piece)}>", ""
        if waiting:
            yield waiting
        waiting = ""
        if MISTYPED.search(piece) or line[found.end() : found.end() + 1] == ";":
            yield piece
        else:
            waiting = piece
    if waiting:
        yield waiting


def _bounded(line: str) -> Iterator[re.Match[str]]:
    if len(line) > limits.MAX_CELL and line.count("@") > 2 * limits.MAX_ROWS:
        raise limits.too_many_rows()
    for count, found in enumerate(PIECE.finditer(line)):
        if count > 2 * limits.MAX_ROWS:
            raise limits.too_many_rows()
        if len(found[0]) > limits.MAX_CELL and found[0].count("@") < 100:
            raise limits.too_long()
        yield found


def _people(piece: str) -> Iterator[tuple[str, str]]:
    """Names and addresses in a piece, where only spaces part one person from the next."""
    if "<" in piece and NAMED.match(piece):
        at = 0
        while named := NAMED.match(piece, at):
            yield _decoded(unquoted(named["name"])), trim(named["address"]) or named[0]
            at = named.end()
        if "@" in piece[at:]:
            yield from _loose(trim(piece[at:]))
    elif len(piece) < 400 and (bracketed := BRACKETED.fullmatch(piece)):
        yield unquoted(bracketed["name"]), bracketed["address"]
    else:
        yield from _loose(piece)


def _loose(piece: str) -> Iterator[tuple[str, str]]:
    words = piece.split()
    addresses = [word.rstrip(".") for word in words if "@" in word]
    name = unquoted(" ".join(word for word in words if "@" not in word).strip(" -\u2013\u2014:"))
    if len(addresses) > 1:
        yield from (("", address) for address in addresses)
    elif not addresses:
        yield ("", piece) if MISTYPED.search(piece) else (name, "")
    # "sol ibarrez@example.org" is more likely a slip than a name and an address.
    elif not bare(addresses[0]) or (len(words) == 2 and name.islower() and name == words[0]):
        yield "", piece
    else:
        yield name[1:-1] if name[:1] + name[-1:] == "()" else name, addresses[0]


def _decoded(name: str) -> str:
    """A name copied from a message's source is in encoded words."""
    if not name.startswith("=?") or len(name) > 400:
        return name
    try:
        return trim(str(make_header(decode_header(name))))
    except (HeaderParseError, LookupError, ValueError):
        return name
