"""Telling from its first bytes that a file is no roster, and what it is instead."""

from tournaments.rosters.values import Unreadable

SAVE_AS = "Save the list as .xlsx or CSV, or paste the addresses."
OFFICE = b"\xd0\xcf\x11\xe0"
SIGNATURES = {
    "a PDF": (b"%PDF-",),
    "an old Excel (.xls) or Word (.doc) file": (OFFICE, b"\x09\x08\x10\x00"),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"),
    "a compressed archive": (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ"),
    "a rich text (.rtf) document": (b"{\\rtf",),
}
OPENINGS = {
    "a web page or XML": ("<?xml", "<!doctype", "<html", "<table>", "<table ", "<meta "),
    "a contact card (.vcf)": ("begin:vcard",),
    "JSON": ('[{"', '{"', "{\n", "[\n"),
}
ZIPPED = {
    "an OpenDocument (.ods) file": ("content.xml",),
    "an Apple Numbers (.numbers) file": ("Index/", "Index.zip", "index.xml"),
    "a binary Excel (.xlsb) workbook": ("xl/workbook.bin",),
    "a Word document": ("word/",),
}


def foreign(kind: str) -> Unreadable:
    return Unreadable(f"This is {kind}, which cannot be read. {SAVE_AS}")


def protected() -> Unreadable:
    return Unreadable("The file is password-protected. Save a copy without the password.")


def check_bytes(data: bytes) -> None:
    if data.startswith(OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise protected()
    for kind, signatures in SIGNATURES.items():
        if data.startswith(signatures):
            raise foreign(kind)


def check_text(text: str) -> None:
    start = text[:2000]
    for kind, openings in OPENINGS.items():
        if start.lstrip().lower().startswith(openings):
            raise foreign(kind)
    if sum(char < "\t" or "\r" < char < "\x1a" for char in start) > 4 + len(start) // 50:
        raise foreign("neither text nor a workbook, but a kind of file")


def check_archive(names: list[str]) -> None:
    for kind, parts in ZIPPED.items():
        if any(name.startswith(parts) for name in names):
            raise foreign(kind)
    if not any(name.lower().startswith("xl/") for name in names):
        raise foreign("a zip archive without a workbook")
