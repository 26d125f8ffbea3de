"""The page that asks for a few facts and then calls one service."""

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
    """The service gets the form's cleaned data. `back` is a model or a URL.

    `done` is what to say afterwards, or makes that from what the service returned.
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
