"""A generic page that shows a form and passes its data to one service."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _

from splendor_site.core.errors import NothingDone
from splendor_site.core.idempotency.forms import mark_refused
from splendor_site.core.web.error_messages import refusals_into
from splendor_site.core.web.fields import tell_unused
from splendor_site.core.web.requests import posted


def act(
    request: HttpRequest,
    form_class: Callable[..., forms.BaseForm],
    service: Callable[..., object],
    *,
    title: str,
    back: Any,
    done: str | Callable[[Any], str],
    intro: str = "",
    submit: str = "",
    initial: dict[str, Any] | None = None,
) -> HttpResponse:
    """Show the form, or if it is valid call `service` with its cleaned data and redirect.

    `back` is the model or URL to redirect to. `done` is the success message, or a function that
    makes it from the service's result.
    """
    form = form_class(posted(request), initial=initial)
    if form.is_valid():
        with refusals_into(form):
            try:
                outcome = service(**form.cleaned_data)
            except NothingDone as nothing:
                mark_refused(request)
                messages.warning(request, str(nothing))
            else:
                messages.success(request, done(outcome) if callable(done) else done)
            tell_unused(request, form)
            return redirect(back)
    context = {"form": form, "title": title, "intro": intro, "back": resolve_url(back)}
    return render(request, "act.html", context | {"submit": submit or _("Save")})
