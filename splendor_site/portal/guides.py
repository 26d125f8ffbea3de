"""The help pages: translated guides that draw the board's own pieces, and the English manual."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from games import rules
from games.presenting.board_layout import CardFace
from games.replies import command_list
from splendor_site.portal import manual

GUIDES = {
    "guides": _("Guides"),
    "how-to-play": _("How to play"),
    "replies": _("Play by email"),
    "strategy": _("Strategy"),
    "faq": _("Questions"),
    "cards": _("Cards"),
}


def guide(request: HttpRequest, name: str) -> HttpResponse:
    if name in manual.files():
        page = manual.page(name)
        shown = {"guides": GUIDES, "title": page.title, "page": page}
        return render(request, "guides/manual.html", shown)
    if name not in GUIDES:
        raise Http404
    context = {"guides": GUIDES, "name": name, "title": GUIDES[name], **pieces()}
    context |= {"reply_commands": command_list.SECTIONS, "contents": _contents}
    return render(request, f"guides/{name}.html", context)


def _contents() -> list[tuple[object, list[manual.Page]]]:
    return [
        (_("For players"), [manual.page(name) for name in manual.FOR_PLAYERS]),
        (_("For organizers"), [manual.page(name) for name in manual.FOR_ORGANIZERS]),
        (_("Details and limits"), manual.reference()),
    ]


def pieces() -> dict[str, object]:
    faces = {number: CardFace(card) for number, card in rules.CARDS.items()}
    return {"faces": faces, "nobles": rules.NOBLES, "colours": rules.COLOURS, "gems": rules.GEMS}
