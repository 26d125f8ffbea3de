import getpass
import os
import re
import sys
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from games.accounts.text import clean_address
from games.links import is_private
from splendor_site import mail_check
from splendor_site.environment import Environment
from splendor_site.settings_file import update_settings_file

GMAIL_HELP = """
Make a Gmail account just for this site, since whoever reads its mail can see players' links.
Turn on 2-Step Verification there, then make an app password at
https://myaccount.google.com/apppasswords
"""
GMAIL = {"smtp": ("ssl", "smtp.gmail.com:465"), "imap": ("ssl", "imap.gmail.com:993")}
# Google allows 500 mails a day. Each poll is a login, so the preset polls less often.
GMAIL_LIMITS = {"MAIL_PER_DAY": "450", "IMAP_POLL_SECONDS": "20"}


class Command(BaseCommand):
    help = "Ask how to send and receive mail, write settings.env, and try it out."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="only try the present settings")
        parser.add_argument("--wait", type=int, default=60, help="seconds to wait for a test mail")

    def handle(self, *args: Any, check: bool, wait: int, **kwargs: Any) -> None:
        try:
            if not check:
                self._save(self._interview())
            self._try_out(Environment.current(), wait)
        except (EOFError, KeyboardInterrupt):
            raise CommandError("Stopped before the end.") from None
        except (mail_check.Failure, ImproperlyConfigured) as failure:
            raise CommandError(f"{failure}\nRun `splendor setup` again to correct it.") from None

    def _interview(self) -> dict[str, str]:
        site = self._ask("The site's public address, like https://splendor.example.org", _site_url)
        gmail = self._ask("Use a Gmail account? (yes or no)", _one_of("yes", "no"), "yes") == "yes"
        if gmail:
            self.stdout.write(GMAIL_HELP)
        address = self._ask("The mailbox's address", clean_address)
        user = address if gmail else self._ask("Its user name", str, address)
        password = _secret("Its app password: " if gmail else "Its password (if any): ")
        if gmail:
            password = "".join(password.split())  # Google shows it in groups of four.
        login = f"{quote(user, safe='')}:{quote(password, safe='')}@" if password else ""
        chosen = {"SITE_URL": site, "DEFAULT_FROM_EMAIL": f"Splendor Post <{address}>"}
        for name, protocol in (("EMAIL_URL", "smtp"), ("IMAP_URL", "imap")):
            security, server = GMAIL[protocol] if gmail else self._server(protocol)
            scheme = protocol if security == "none" else f"{protocol}+{security}"
            chosen[name] = f"{scheme}://{login}{server}" if server else ""
        chosen["REPLY_ADDRESS"] = address if chosen["IMAP_URL"] else ""
        chosen["REPLY_TOKENS_IN"] = "address"
        return chosen | (GMAIL_LIMITS if gmail else {})

    def _server(self, protocol: str) -> tuple[str, str]:
        if protocol == "smtp":
            server = self._ask("The SMTP server, like mail.example.org:587", _host)
        else:
            server = self._ask("The IMAP server, like mail.example.org:993", _host, "none")
            if server == "none":
                return "none", ""
        usual = "tls" if server.endswith((":25", ":587", ":143")) else "ssl"
        question = "Its encryption (ssl, tls for STARTTLS, or none)"
        return self._ask(question, _one_of("ssl", "tls", "none"), usual), server

    def _ask(self, question: str, clean: Callable[[str], str], default: str = "") -> str:
        while True:
            answer = input(f"{question}{f' [{default}]' if default else ''}: ").strip() or default
            try:
                if answer:
                    return clean(answer)
            except (ValidationError, ImproperlyConfigured) as error:
                self.stdout.write(getattr(error, "message", str(error)))

    def _save(self, chosen: dict[str, str]) -> None:
        path = settings.SPLENDOR_HOME / "settings.env"
        update_settings_file(path, chosen)
        self.stdout.write(f"Wrote {path}")
        for name in sorted(chosen.keys() & os.environ.keys()):
            self.stdout.write(f"Warning: {name} is also in the environment, which comes first.")

    def _try_out(self, env: Environment, wait: int) -> None:
        imap, address = env.imap(), env.reply_address()
        if is_private(env.site_url()):
            self.stdout.write(f"Warning: other people cannot open links to {env.site_url()}.")
        self.stdout.write("Sending a test mail...")
        if not (imap and address):
            mail_check.send(env, env.sender())
            self.stdout.write(f"It was sent to {env.sender()}. There is no mailbox to poll.")
            return

        def comes_back(to: str) -> bool:
            return mail_check.arrives(imap, mail_check.send(env, to), to, wait)

        try:
            has_plus = comes_back(address.replace("@", "+test@"))
        except mail_check.AddressRefused:
            has_plus = False
        if not has_plus:
            if not comes_back(address):
                raise mail_check.Failure(
                    f"A mail to {address} did not reach the folder {imap['folder']} within {wait} "
                    "seconds. Check that this is the same mailbox, and look in its spam folder."
                )
            self.stdout.write("This mailbox has no plus-addressing, so replies go by their thread.")
            self._save({"REPLY_TOKENS_IN": "references"})
        self.stdout.write("It was sent and read back. Start, or restart, `splendor serve`.")


def _one_of(*choices: str) -> Callable[[str], str]:
    def clean(answer: str) -> str:
        for choice in choices:
            if choice.startswith(answer.lower()):
                return choice
        raise ValidationError(f"Answer {' or '.join(choices)}.")

    return clean


def _host(answer: str) -> str:
    if not re.fullmatch(r"([\w-]{1,63}(\.[\w-]{1,63})*|\[[0-9a-f:]+\])(:[0-9]{1,5})?", answer):
        raise ValidationError("Give the server's name and port, and nothing else.")
    return answer


def _site_url(answer: str) -> str:
    url = answer if "://" in answer else f"https://{answer}"
    return Environment(settings.SPLENDOR_HOME, {"SITE_URL": url}).site_url()


def _secret(question: str) -> str:
    return getpass.getpass(question) if sys.stdin.isatty() else input(question)
