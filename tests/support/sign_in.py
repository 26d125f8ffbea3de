import re

from django.contrib import auth


def who(client):
    """The address that this browser is signed in as, if any."""
    return getattr(auth.get_user(client), "email", None)


def link_in(mail):
    return re.search(r"https?://\S+", mail.body)[0]


def code_in(mail):
    return re.search(r"\b\d{8}\b", mail.body)[0]
