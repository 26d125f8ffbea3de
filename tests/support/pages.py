"""Using pages by their addresses and form fields alone."""

from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def page(name, *args):
    return reverse(f"tournaments:{name}", args=args)


def submit(client, url, **data):
    """Send a form that is to be accepted, and return the page that it leads to."""
    response = client.post(url, data, follow=True)
    assert (response.status_code, bool(response.redirect_chain)) == (200, True), response.text
    return response.text


def prefilled(client, url):
    """What a browser would send for the page's form, if nothing were changed."""
    soup, data = BeautifulSoup(client.get(url).text, "html.parser"), {}
    for control in soup.select("main input[name], main option[selected]"):
        if control.name == "option":
            data[control.parent["name"]] = control["value"]
        elif control["type"] not in {"checkbox", "radio"} or control.has_attr("checked"):
            data[control["name"]] = control.get(
                "value", "on" if control["type"] == "checkbox" else ""
            )
    return data


def fill_in(client, url, **changes):
    return submit(client, url, **prefilled(client, url) | changes)
