"""`splendor login`: print a one-time sign-in link."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from splendor_site.accounts.services import people, tickets
from splendor_site.management import arguments
from splendor_site.ops import database


class Command(BaseCommand):
    help = "Print a one-time sign-in link, for when mail does not work."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=arguments.address)

    def handle(self, *args: Any, email: str, **kwargs: Any) -> None:
        database.require_ready()
        user = people.owner_of(email)
        if user and not user.is_active:
            raise CommandError(f"The account of {email} has been switched off by staff.")
        if user is None:
            self.stderr.write(f"{email} has no account yet. Using the link makes one.")
        self.stdout.write(tickets.issue(email, vouched=True).link)
