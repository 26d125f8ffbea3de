"""The questions about one mail server, and building its URL from the answers."""

from urllib.parse import quote

from splendor_site.ops.setup import questions
from splendor_site.ops.setup.current_settings import Server
from splendor_site.ops.setup.questions import ask, one_of


def ask_smtp(old: Server) -> tuple[str, str]:
    question = "The SMTP server, like mail.example.org:587"
    place = ask(question, questions.host_or_provider, old.place)
    return place, "" if "://" in place else ask_security(place, old)


def ask_imap(old: Server) -> tuple[str, str]:
    question = "The IMAP server, like mail.example.org:993, or none"
    place = ask(question, questions.host, old.place or "none")
    return ("", "") if place == "none" else (place, ask_security(place, old))


def ask_security(place: str, old: Server) -> str:
    usual = "tls" if place.endswith((":25", ":587", ":143")) else "ssl"
    question = "Its encryption (ssl, tls for STARTTLS, or none)"
    return ask(
        question, one_of("ssl", "tls", "none"), old.security if place == old.place else usual
    )


def url_of(protocol: str, server: Server, *, by_token: bool = False) -> str:
    if not server.security:  # No server, or a provider.
        return server.place
    scheme = protocol if server.security == "none" else f"{protocol}+{server.security}"
    user, password = quote(server.user, safe=""), quote(server.password, safe="")
    login = f"{user}@" if by_token else f"{user}:{password}@" if password else ""
    return f"{scheme}://{login}{server.place}{server.path}"
