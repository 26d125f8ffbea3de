"""`splendor setup`: ask for the email settings, save them and test them."""

import os
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, CommandParser

from splendor_site.core.links import is_private
from splendor_site.mail.oauth.grants import OAuthError
from splendor_site.ops.config import microsoft
from splendor_site.ops.config.environment import Environment
from splendor_site.ops.config.settings_file import update_settings_file
from splendor_site.ops.setup import mail_check, sign_in
from splendor_site.ops.setup.interview import interview


class Command(BaseCommand):
    help = "Ask how to send and receive mail, write settings.env, and try it out."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        only = parser.add_mutually_exclusive_group()
        only.add_argument("--check", action="store_true", help="only try the present settings")
        only.add_argument(
            "--sign-in", action="store_true", dest="again", help="only sign in to Microsoft again"
        )
        parser.add_argument("--wait", type=int, default=60, help="seconds to wait for a test mail")

    def handle(self, *args: Any, check: bool, again: bool, wait: int, **kwargs: Any) -> None:
        try:
            if again:
                self._sign_in_again()
            elif not check:
                self._set_up()
            self._try_out(Environment.current(), wait, needs_restart=not again)
        except OAuthError as error:
            raise CommandError(error) from None
        except (EOFError, KeyboardInterrupt):
            raise CommandError("Stopped before the end.") from None
        except (mail_check.Failure, ImproperlyConfigured) as failure:
            raise CommandError(f"{failure}\nRun `splendor setup` again to correct it.") from None

    def _set_up(self) -> None:
        self._save(chosen := interview())
        if grant := Environment.current().grant():
            sign_in.unless_signed_in(grant)
        elif chosen.get("MICROSOFT_CLIENT_ID") == "":  # The site no longer uses Microsoft.
            (settings.SPLENDOR_HOME / microsoft.TOKENS_FILE).unlink(missing_ok=True)

    def _sign_in_again(self) -> None:
        if not (grant := Environment.current().grant()):
            raise CommandError(
                "No mail server is set to sign in to Microsoft. That takes MICROSOFT_CLIENT_ID, "
                "and a URL with a user and no password: run `splendor setup`, and answer microsoft."
            )
        sign_in.sign_in(grant)
        self.stdout.write("A running site takes this up within a minute.")

    def _save(self, chosen: dict[str, str]) -> None:
        path = settings.SPLENDOR_HOME / "settings.env"
        update_settings_file(path, chosen)
        self.stdout.write(f"Wrote {path}")
        for name in sorted(chosen.keys() & os.environ.keys()):
            self.stdout.write(f"Warning: {name} is also in the environment, which comes first.")

    def _try_out(self, env: Environment, wait: int, *, needs_restart: bool) -> None:
        by_thread = env.choice("REPLY_TOKENS_IN", "address", "references") == "references"
        if is_private(env.site_url()):
            self.stdout.write(f"Warning: other people cannot open links to {env.site_url()}.")
        self.stdout.write("Sending a test mail...")
        if not (env.imap() and env.reply_address()):
            self._only_send(env, by_thread=by_thread and bool(env.reply_address()))
            return
        if by_thread or not _has_plus_addressing(env, wait):
            self._try_threads(env, wait)
            if not by_thread:
                self.stdout.write("This mailbox has no plus-addressing, so replies go by thread.")
                self._save({"REPLY_TOKENS_IN": "references"})
                needs_restart = True
        restart = " Start, or restart, `splendor serve`." if needs_restart else ""
        self.stdout.write(f"It was sent and read back.{restart}")

    def _only_send(self, env: Environment, *, by_thread: bool) -> None:
        probe = mail_check.send(env, env.sender())
        self.stdout.write(f"It was sent to {env.sender()}. There is no mailbox to poll.")
        if by_thread:
            self.stdout.write(
                "Not checked: whether your provider keeps the id that replies need with "
                "REPLY_TOKENS_IN=references. Open the source of the test mail. Its Message-ID or "
                f"its References must hold this, or replies cannot work:\n  {probe.id}"
            )

    def _try_threads(self, env: Environment, wait: int) -> None:
        """Check that the Message-ID or References header survives sending, as replies need one."""
        imap, address = env.imap(), env.reply_address()
        probe = mail_check.send(env, address)
        if (mail := mail_check.read_back(imap, probe, wait)) is None:
            raise mail_check.Failure(
                f"A mail to {address} did not reach the folder {imap['folder']} within {wait} "
                "seconds. Check that this is the same mailbox, and look in its spam folder."
            )
        if probe.id in str(mail["Message-ID"]):
            return
        if probe.id not in str(mail["References"]):
            raise mail_check.Failure(
                "The test mail came back with both its Message-ID and its References changed, so "
                "replies could not work by their thread. Send through another server, or take "
                "replies in a mailbox with plus-addressing and set REPLY_TOKENS_IN=address."
            )
        self.stdout.write(
            "The sending server replaces Message-ID but keeps References. Replies work from mail "
            "programs that send References back, as they should."
        )


def _has_plus_addressing(env: Environment, wait: int) -> bool:
    try:
        probe = mail_check.send(env, env.reply_address().replace("@", "+test@"))
    except mail_check.AddressRefused:
        return False
    return mail_check.read_back(env.imap(), probe, wait) is not None
