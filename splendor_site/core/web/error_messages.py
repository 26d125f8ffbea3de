"""Showing a service's refusal on a page."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from splendor_site.core.errors import NothingDone, Refusal
from splendor_site.core.idempotency.forms import mark_refused


@contextmanager
def refusals_into(form: forms.BaseForm) -> Iterator[None]:
    """Catch a `Refusal` and add it to the form's errors, so that the input is kept."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, ValidationError(str(refusal), refusal.code))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """Catch a `Refusal` and show it as a message on the next page."""
    try:
        yield
    except Refusal as refusal:
        mark_refused(request)
        level = messages.WARNING if isinstance(refusal, NothingDone) else messages.ERROR
        messages.add_message(request, level, str(refusal))
