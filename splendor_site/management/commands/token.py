"""`splendor token`: print a new API token."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from splendor_site.accounts.services import api_tokens, people
from splendor_site.management import arguments
from splendor_site.ops import database


class Command(BaseCommand):
    help = "Print a new API token for an address, making its account if there is none."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=arguments.address)
        parser.add_argument("--name", type=arguments.name, help="the name that other players see")
        parser.add_argument("--staff", action="store_true", help="make it an operator of the site")

    def handle(self, *args: Any, email: str, name: str | None, staff: bool, **kwargs: Any) -> None:
        database.require_ready()
        with transaction.atomic():
            user = people.account_for(email)
            if not user.is_active:
                raise CommandError(f"The account of {email} has been switched off by staff.")
            if name:
                people.rename(user, name)
            if staff:
                people.make_staff(user)
            key = api_tokens.issue(user, "Command line")
        self.stdout.write(key)
