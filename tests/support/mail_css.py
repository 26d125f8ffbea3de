"""Which of our CSS properties mail apps keep, by caniemail.com's data of September 2025."""

from bs4 import BeautifulSoup

KEPT_BY_ALL = {
    *["background", "color", "border", "border-top", "border-bottom", "margin", "margin-top"],
    *["font", "font-size", "font-weight", "line-height", "text-align", "text-decoration"],
    "word-break",
}
# Gmail and the other Outlooks keep these too. Classic Outlook keeps padding only on a table cell.
PADDING = {"padding", "padding-top", "padding-left"}
LOST_IN_OUTLOOK = {"display", "max-width", "border-radius", "table-layout", *PADDING}


def declarations(element):
    pairs = (each.split(":", 1) for each in element["style"].split(";") if each.strip())
    return {name.strip(): value.strip() for name, value in pairs}


def as_in_outlook(html):
    soup = BeautifulSoup(html, "html.parser")
    for element in soup.select("[style]"):
        kept = KEPT_BY_ALL | (PADDING if element.name in {"td", "th"} else set())
        element["style"] = ";".join(
            f"{name}:{value}"
            for name, value in declarations(element).items()
            if name in kept or (name, value) == ("display", "none")
        )
    return str(soup)
