"""The options of `serve` that affect settings, and so are parsed before Django starts."""

import os
from argparse import ArgumentParser, ArgumentTypeError

DEMO = "SPLENDOR_DEMO"
LISTENING_AT = "SPLENDOR_LISTENING_AT"
REPAIRING = "SPLENDOR_REPAIRING"  # `setup` must start even if the settings are wrong.


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    parser.add_argument(
        "--demo", action="store_true", help="a sample league in its own folder, with no real mail"
    )


def export(arguments: list[str]) -> None:
    """Parse the options, and put them in environment variables for the settings to read."""
    parser = ArgumentParser(prog="splendor serve", add_help=False)
    declare(parser)
    options, _ = parser.parse_known_args(arguments)
    os.environ[LISTENING_AT] = address(options.host, options.port)
    if options.demo:
        os.environ[DEMO] = "1"


def address(host: str, port: int) -> str:
    """Return the URL at which a browser on this machine reaches a server bound to `host`."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)
