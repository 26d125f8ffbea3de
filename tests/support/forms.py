"""Sending a page's form as a browser would, and seeing what that did to the database."""

import re

from bs4 import BeautifulSoup
from django.apps import apps


def untouched(form):
    """What a browser sends for this form, if nothing is typed and its first button is pressed."""
    sent = {}
    for control in form.select("[name]:not([disabled])"):
        if (value := _value(control, form)) is not None:
            sent.setdefault(control["name"], []).append(value)
    return sent


def _value(control, form):
    kind = control.get("type", "submit" if control.name == "button" else "text")
    if control.name == "select":
        option = control.select_one("option[selected]") or control.option
        return option.get("value", option.text)
    if control.name == "textarea":
        return re.sub(r"\r\n?|\n", "\r\n", re.sub(r"\A(\r\n?|\n)", "", control.text))
    if kind in {"checkbox", "radio"}:
        return control.get("value", "on") if control.has_attr("checked") else None
    if kind == "submit" and control is not form.select_one("button, [type=submit]"):
        return None
    return re.sub(r"[\r\n]", "", control.get("value", ""))


def form_posting_to(path, response):
    """The one form of the page's body that is sent to this path."""
    assert response.status_code == 200
    # This parser would otherwise shorten a text area that holds only white space.
    soup = BeautifulSoup(response.text, "html.parser", preserve_whitespace_tags={"textarea"})
    here = response.request["PATH_INFO"]
    [form] = [f for f in soup.select("main form[method=post]") if f.get("action", here) == path]
    return form


def complaints(response):
    soup = BeautifulSoup(response.text, "html.parser")
    return [each.text for each in soup.select(".errorlist, .errornote, main .error")]


def every_cell():
    """Django's admin logs each visit to its Save button by itself, so that log is left out.

    So is the memory of which forms were sent.
    """
    return {
        (model._meta.label, row[model._meta.pk.attname], column): value
        for model in apps.get_models(include_auto_created=True)
        if model._meta.label not in {"admin.LogEntry", "rest.Receipt"}
        for row in model._base_manager.values()
        for column, value in row.items()
    }
