"""Saving a seat's private notes from the board."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Seat
from games.play import seats
from games.views.forms import NotesForm
from splendor_site.core.web.error_messages import refusals_into

UNSAVED = "unsaved_notes"


def save(request: HttpRequest, seat: Seat, form: NotesForm) -> bool:
    """Save the notes and return whether that worked. If it did not, the form has the error."""
    if not form.is_valid():
        return False
    if "notes" not in form.changed_data:
        return True
    with refusals_into(form):
        given = form.cleaned_data
        if seats.keep_notes(seat, given["notes"], before=given["notes_before"]):
            said = _("Your notes for %s were changed on another page too. Both changes are kept.")
            messages.warning(request, said % seat.game)
    return not form.errors


def save_unsaved(request: HttpRequest, seat: Seat) -> None:
    """Save the edited notes that the board's script attaches to any other form on the page."""
    sent = request.POST.dict() | {"notes": request.POST[UNSAVED]}
    if not save(request, seat, form := NotesForm(sent, initial={"notes": seat.notes})):
        [error, *_others] = next(iter(form.errors.values()))
        messages.error(request, _("Your notes were not saved. %s") % error)
