"""The help pages. They draw cards and nobles with the board's own templates."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from games import rules
from games.presenting.board_layout import CardFace
from games.replies import command_list

GUIDES = {
    "how-to-play": _("How to play"),
    "replies": _("Play by email"),
    "strategy": _("Strategy"),
    "faq": _("Questions"),
    "cards": _("Cards"),
}


def guide(request: HttpRequest, name: str) -> HttpResponse:
    if name not in GUIDES:
        raise Http404
    context = {"guides": GUIDES, "name": name, "title": GUIDES[name], **pieces()}
    context["reply_commands"] = command_list.SECTIONS
    return render(request, f"guides/{name}.html", context)


def pieces() -> dict[str, object]:
    faces = {number: CardFace(card) for number, card in rules.CARDS.items()}
    return {"faces": faces, "nobles": rules.NOBLES, "colours": rules.COLOURS, "gems": rules.GEMS}
