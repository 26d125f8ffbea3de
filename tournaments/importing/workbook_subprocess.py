"""A script that turns the workbook on its input into JSON, with calamine.

Calamine allocates every cell between a sheet's corners, and aborts its process if that fails. No
check beforehand can rule that out for all its formats, so it gets a process with little memory.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile, is_zipfile

import python_calamine as calamine

DAMAGED, PROTECTED, TOO_LARGE = 1, 10, 11
MEMORY = 256 * 1024 * 1024
MAILTO = re.compile(r'mailto:[^"\s]+', re.IGNORECASE)
Extra = tuple[int, int, str]  # A row, a column, and the link or formula there.


def sheets(data: BytesIO, last_row: int, cells: int, characters: int) -> Iterator[object]:
    book = calamine.load_workbook(data)
    extras = _extras(ZipFile(data)) if is_zipfile(data) else {}
    for about in book.sheets_metadata:
        if about.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        height, width = (side + 1 for side in sheet.end or (0, 0))
        if height > last_row or height * width > 10 * cells:
            raise MemoryError
        values = sheet.to_python(skip_empty_area=False)
        if (cells := cells - sum(len(row) - row.count("") for row in values)) < 0:
            raise MemoryError
        grid = [[*map(_text, row)] if any(row) else [] for row in values]
        for row, column, extra in extras.get(about.name, ()):
            if row < last_row:
                _add(grid, row, column, extra)
        if (characters := characters - sum(len("".join(row)) for row in grid)) < 0:
            raise MemoryError
        yield about.name, about.visible != calamine.SheetVisibleEnum.Visible, grid


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _add(grid: list[list[str]], row: int, column: int, extra: str) -> None:
    grid += [[] for _ in range(len(grid), row + 1)]
    grid[row] += [""] * (column + 1 - len(grid[row]))
    text, link = grid[row][column], MAILTO.search(extra)
    # A link can remain after its text is deleted, so ignore it in a cell that looks empty.
    if link and "@" not in text and (text or extra.startswith("=")):
        grid[row][column] = f"{text} <{link[0]}>"
    elif not text and extra.startswith("=") and "(" not in extra:
        grid[row][column] = extra  # A name such as "=GemQueen=", taken for a formula.


def _extras(archive: ZipFile) -> dict[str, Iterator[Extra]]:
    """Return the links and formulas of each sheet, which calamine does not provide."""
    if "content.xml" in archive.namelist():
        tables = _find(archive, "content.xml", "table", b"mailto:")
        return {_get(table, "name"): _in_ods(table) for table in tables}
    paths = _targets(archive, "xl/workbook.xml")
    return {
        _get(sheet, "name"): _in_xlsx(
            archive, "xl/" + paths[_get(sheet, "id")].removeprefix("/xl/")
        )
        for sheet in _find(archive, "xl/workbook.xml", "sheet")
    }


def _in_xlsx(archive: ZipFile, path: str) -> Iterator[Extra]:
    targets = _targets(archive, path)
    for one in _find(archive, path, "*", b"hyperlink ", b"f>"):
        if place := re.match(r"([A-Z]{1,3})([1-9]\d*)", one.get("r") or one.get("ref") or ""):
            column = sum(26**at * (ord(c) - 64) for at, c in enumerate(reversed(place[1])))
            formula = len(one) and one.findtext("{*}f")
            if extra := f"={formula}" if formula else targets.get(_get(one, "id")):
                yield int(place[2]) - 1, column - 1, extra


def _in_ods(table: Element) -> Iterator[Extra]:
    row = 0
    for cells in table.iterfind(".//{*}table-row"):
        column = 0
        for cell in cells:
            links = [_get(link, "href") for link in cell.iterfind(".//{*}a")]
            if extra := "".join(links[:1]) or _get(cell, "formula").removeprefix("of:"):
                yield row, min(column, 16_384), extra
            column += int(_get(cell, "number-columns-repeated") or 1)
        row += int(_get(cells, "number-rows-repeated") or 1)


def _targets(archive: ZipFile, path: str) -> dict[str, str]:
    listing = "{}/_rels/{}.rels".format(*path.rsplit("/", 1))
    return {_get(r, "Id"): _get(r, "Target") for r in _find(archive, listing, "Relationship")}


def _find(archive: ZipFile, path: str, tag: str, *signs: bytes) -> list[Element]:
    """Return a part's elements with this tag.

    To save time, skip a part with none of the `signs`.
    """
    xml = archive.read(path) if path in archive.namelist() else b""
    wanted = any(sign in xml for sign in signs or [b"<"])
    return fromstring(xml).findall(f".//{{*}}{tag}") if wanted else []  # noqa: S314


def _get(element: Element, name: str) -> str:
    return next((text for key, text in element.items() if key.rpartition("}")[2] == name), "")


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    try:
        given = BytesIO(sys.stdin.buffer.read())
        sys.stdout.write(json.dumps([*sheets(given, *map(int, sys.argv[1:]))]))
    except calamine.PasswordError:
        sys.exit(PROTECTED)
    except calamine.CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else DAMAGED)
    except MemoryError:
        sys.exit(TOO_LARGE)
