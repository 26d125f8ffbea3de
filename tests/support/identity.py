"""Changing an address, merging two accounts, and searching all that the site stores."""

import re

from django.apps import apps

from splendor_site.accounts.models import Address, Ticket
from splendor_site.accounts.services import addresses
from splendor_site.portal import account_merge
from tests.support.games import person


def move(user, email):
    """Make this their only address."""
    old = user.addresses.get()
    addresses.make_primary(Address.objects.create(user=user, email=email))
    addresses.remove(old)


def merge(name, other):
    user = person(name)
    addresses.request(user, person(other).email)
    return account_merge.merge(Ticket.objects.latest("pk"), user)


def tables_that_hold(pattern):
    return [
        model._meta.label
        for model in apps.get_models()
        if re.search(pattern, str(list(model._base_manager.values_list())), re.IGNORECASE)
    ]
