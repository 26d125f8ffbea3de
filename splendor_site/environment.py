"""Where settings come from: the environment, else `settings.env` in the site's folder."""

import codecs
import io
import os
import secrets
from collections.abc import Mapping
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream
from filelock import FileLock

from splendor_site.serving import options

SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
ADDRESS_FILE = "last_address"


class Environment:
    """Reads and checks each setting. A wrong one raises one sentence that names it."""

    def __init__(self, variables: Mapping[str, str] = os.environ) -> None:
        self.demo = bool(variables.get(options.DEMO))
        self.listening_at = variables.get(options.LISTENING_AT)
        home = variables.get("SPLENDOR_HOME") or platformdirs.user_data_dir("splendor-post")
        self.home = Path(home).expanduser().absolute()
        if self.demo:
            self.home /= "demo"
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise ImproperlyConfigured(f"SPLENDOR_HOME cannot be used: {error}.") from error
        # The demo takes no settings, so that it can never reach a real database or mail server.
        self._values = (
            {} if self.demo else {**read_settings_file(self.home / "settings.env"), **variables}
        )

    def text(self, name: str, default: str = "") -> str:
        return (self._values.get(name) or "").strip() or default

    def choice(self, name: str, *choices: str) -> str:
        """One of `choices`, the first by default."""
        value = self.text(name, choices[0]).lower()
        if value not in choices:
            raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {value!r}.")
        return value

    def url(self, name: str, *schemes: str) -> SplitResult | None:
        if not (text := self.text(name)):
            return None
        # The value is not repeated, since it may hold a password.
        wrong = ImproperlyConfigured(f"{name} must look like {schemes[0]}://host:port.")
        try:
            url = urlsplit(text)
            _ = url.port
        except ValueError:
            raise wrong from None
        if url.scheme not in schemes or not url.hostname:
            raise wrong
        if "@" in url.path + url.query + url.fragment:
            raise ImproperlyConfigured(f"In {name}'s password, write / ? # as %2F %3F %23.")
        return url

    def site_url(self) -> str:
        if url := self.url("SITE_URL", "https", "http"):
            if url.path.strip("/") or url.query or url.fragment or url.username:
                raise ImproperlyConfigured("SITE_URL must be a scheme and a host, with no path.")
            return f"{url.scheme}://{url.netloc.lower()}"
        if self.listening_at:
            return self.listening_at
        remembered = self.home / ADDRESS_FILE
        return remembered.read_text().strip() if remembered.exists() else "http://127.0.0.1:8000"

    def secret_key(self) -> str:
        if key := self.text("SECRET_KEY"):
            return key
        path = self.home / "secret_key"
        if not path.exists():
            with FileLock(self.home / "secret_key.lock"):
                if not path.exists():
                    write_private(path, secrets.token_urlsafe(50))
        return path.read_text().strip()

    def database(self) -> dict[str, Any]:
        url = self.text("DATABASE_URL")
        if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise ImproperlyConfigured("DATABASE_URL must look like postgres://user@host/name.")
        try:
            given: dict[str, Any] = environ.Env.db_url_config(url) if url else {}
        except ValueError:
            raise ImproperlyConfigured("DATABASE_URL has a malformed host or port.") from None
        if url.startswith("postgres"):
            given.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
            return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **given}
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": given.get("NAME") or self.home / "splendor.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # SQLite has no row locks: taking the write lock at BEGIN stands in for them.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }

    def redis_url(self) -> str:
        return self.text("REDIS_URL") if self.url("REDIS_URL", "redis", "rediss") else ""

    def smtp(self) -> dict[str, Any] | None:
        if not (url := self.url("EMAIL_URL", *SMTP_PORTS)):
            return None
        return {
            "host": url.hostname,
            "port": url.port or SMTP_PORTS[url.scheme],
            "user": unquote(url.username or ""),
            "password": unquote(url.password or ""),
            "tls": url.scheme == "smtp+tls",
            "ssl": url.scheme == "smtp+ssl",
        }

    def address(self, name: str, default: str = "") -> str:
        value = self.text(name, default)
        if value and ("@" not in parseaddr(value)[1] or not value.isprintable()):
            raise ImproperlyConfigured(f"{name} must be a mail address, not {value!r}.")
        return value


def read_settings_file(path: Path) -> dict[str, str]:
    """A line that sets nothing is an error: skipping it could start a site on an empty database."""
    try:
        data = path.read_bytes()
        # Windows PowerShell's `>` writes UTF-16.
        text = data.decode("utf-16" if data.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig")
    except FileNotFoundError:
        return {}
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"{path} cannot be read as UTF-8 text: {error}.") from error
    values = {}
    for key, value, (source, line), malformed in parse_stream(io.StringIO(text, newline=None)):
        if key and value is not None:
            values[key] = value
        elif key or malformed:
            number = line + source.removesuffix(source.lstrip()).count("\n")  # Past blank lines.
            raise ImproperlyConfigured(f"{path}, line {number}, must look like NAME=value.")
    return values


def write_private(path: Path, text: str) -> None:
    """Replace `path` in one step, readable by its owner only."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
