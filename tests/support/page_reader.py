"""Reading pages and sending their forms, as a browser without scripts would."""

import re
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from django.test import Client


class Page:
    def __init__(self, client, response):
        self.client, self.response = client, response
        self.status, self.path = response.status_code, response.request["PATH_INFO"]
        self.html = response.content.decode()
        self.soup = BeautifulSoup(self.html, "html.parser")

    def texts(self, selector):
        return [" ".join(found.get_text().split()) for found in self.soup.select(selector)]

    def text(self, selector="main"):
        return " ".join(self.texts(selector))

    def links(self, selector="main"):
        return [link["href"] for link in self.soup.select(f"{selector} a")]

    def offers(self, label):
        return label in self.texts("a, button")

    def follow(self, label):
        return visit(self.client, urljoin(self.path, self._labelled("a", label)["href"]))

    def submit(self, label, **typed):
        """Press a button, which sends its own form's preset fields too."""
        button = self._labelled("button", label)
        form = button.find_parent("form")
        preset = [*form.select("input[type=hidden], input[checked]"), button]
        data = {field["name"]: field.get("value", "") for field in preset if field.get("name")}
        for select in form.select("select"):
            data[select["name"]] = (select.find(selected=True) or select.option)["value"]
        response = self.client.post(form.get("action", self.path), data | typed, follow=True)
        return Page(self.client, response)

    def _labelled(self, tag, label):
        return self.soup.select(tag)[self.texts(tag).index(label)]


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def visit(client, url):
    return Page(client, client.get(url, follow=True))


def page_for(user, url):
    return visit(browser_of(user), url if isinstance(url, str) else url.get_absolute_url())


def by_link(game, index, page=""):
    return page_for(None, game.seat_at(index).link + page)


def mail_to(sent, address):
    return [mail for mail in sent if mail.to == [address]]


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]
