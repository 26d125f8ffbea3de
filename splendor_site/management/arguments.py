"""Argument types that several commands share."""

from argparse import ArgumentTypeError

from django.core.exceptions import ValidationError

from splendor_site.core.email_addresses import clean_address
from splendor_site.core.text import MAX_NAME, one_line


def address(text: str) -> str:
    try:
        return clean_address(text)
    except ValidationError as error:
        raise ArgumentTypeError(error.messages[0]) from error


def name(text: str) -> str:
    if len(text) > MAX_NAME:
        raise ArgumentTypeError(f"a name has at most {MAX_NAME} characters")
    return one_line(text)
