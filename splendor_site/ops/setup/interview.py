"""The questions of `setup`. Pressing Enter at each one changes nothing."""

from email.utils import formataddr, parseaddr

from splendor_site.core.email_addresses import clean_address
from splendor_site.ops.setup import microsoft, questions, servers
from splendor_site.ops.setup.current_settings import CurrentSettings, Server
from splendor_site.ops.setup.questions import ask, ask_secret, one_of, say

GMAIL_HELP = """
Make a Gmail account just for this site, since whoever reads its mail can see players' links.
Turn on 2-Step Verification there, then make an app password at
https://myaccount.google.com/apppasswords
"""
GMAIL = [("smtp.gmail.com:465", "ssl"), ("imap.gmail.com:993", "ssl")]
# Google allows 500 emails a day. Each poll is a login, so the preset polls less often.
GMAIL_LIMITS = {"MAIL_PER_DAY": "450", "IMAP_POLL_SECONDS": "20"}
NO_PASSWORD = "-"  # noqa: S105


def interview() -> dict[str, str]:
    """Ask the questions, and return the settings to write."""
    now = CurrentSettings()
    question = "The site's public address, like https://splendor.example.org"
    chosen = {"SITE_URL": ask(question, questions.site_url, now.site_url)}
    usual = "gmail" if _is_gmail(now) or not now.smtp.place else "no"
    question = "Use a Gmail or a Microsoft account? (gmail, microsoft or no)"
    kind = ask(
        question, one_of("gmail", "microsoft", "no"), "microsoft" if now.uses_microsoft else usual
    )
    if kind != "no":
        say(GMAIL_HELP if kind == "gmail" else microsoft.HELP)
    address = ask("The mailbox's address", clean_address, now.address)
    if kind == "microsoft":
        chosen |= microsoft.interview(now, address)
    else:
        chosen |= _by_password(now, address, gmail=kind == "gmail")
    return chosen | _addresses(now, address, polls=bool(chosen.get("IMAP_URL", now.imap.place)))


def _is_gmail(now: CurrentSettings) -> bool:
    return [now.smtp[:2], now.imap[:2]] == GMAIL


def _by_password(now: CurrentSettings, address: str, *, gmail: bool) -> dict[str, str]:
    chosen = {"MICROSOFT_CLIENT_ID": ""} if now.uses_microsoft else {}
    login = _login(now, address, gmail=gmail)
    smtp, imap = GMAIL if gmail else (servers.ask_smtp(now.smtp), servers.ask_imap(now.imap))
    for name, protocol, old, other, (place, security) in (
        ("EMAIL_URL", "smtp", now.smtp, now.imap, smtp),
        ("IMAP_URL", "imap", now.imap, now.smtp, imap),
    ):
        if login or (place, security) != old[:2] or not place:
            kept = old if old.password or place == old.place else other
            user, password = login or (kept.user, kept.password)
            path = old.path if place == old.place else ""
            chosen[name] = servers.url_of(protocol, Server(place, security, user, password, path))
    return chosen | GMAIL_LIMITS if gmail and not _is_gmail(now) else chosen


def _login(now: CurrentSettings, address: str, *, gmail: bool) -> tuple[str, str] | None:
    """Ask for the user and password. Return None to keep each server's current ones."""
    usual = (now.user if address == now.address else "") or address
    user = address if gmail else ask("Its user name", str, usual)
    question = "Its app password" if gmail else "Its password (if any)"
    if can_keep := user == now.user and bool(now.smtp.password or now.imap.password):
        question += f" [as it is; {NO_PASSWORD} for none]"
    password = ask_secret(question)
    if can_keep and password in {"", NO_PASSWORD}:
        return (user, "") if password else None
    return user, "".join(password.split()) if gmail else password  # Google adds spaces.


def _addresses(now: CurrentSettings, address: str, *, polls: bool) -> dict[str, str]:
    """Return the sender and reply settings that must change for this mailbox address."""
    chosen = {}
    if address != now.address or not now.sender:
        name = parseaddr(now.sender)[0] or "Splendor Post"
        chosen["DEFAULT_FROM_EMAIL"] = formataddr((name, address))
    if now.text("REPLY_TOKENS_IN").lower() not in {"", "address", "references"}:
        chosen["REPLY_TOKENS_IN"] = "address"
    if polls and address != now.reply_address:
        return chosen | {"REPLY_ADDRESS": address, "REPLY_TOKENS_IN": "address"}
    if polls:
        return chosen
    if now.imap.place and not now.text("ANYMAIL_WEBHOOK_SECRET"):
        say("Players now move by links only. For a pipe or a webhook, set REPLY_ADDRESS again.")
        return chosen | {"REPLY_ADDRESS": ""}
    # Replies may come by a pipe or a webhook, about which nothing was asked.
    return chosen if now.reply_address else chosen | {"REPLY_ADDRESS": ""}
