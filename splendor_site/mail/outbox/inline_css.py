"""Mail apps drop style sheets, so each element carries its styles. Each kind is worked out once."""

import re
from functools import cache
from pathlib import Path

import css_inline
from django.contrib.staticfiles import finders
from django.utils.html import escape
from lxml import etree

# Only our templates can write a `<`, since all that they insert is escaped.
START_TAG = re.compile(r'<(\w+)(?:[^>]*?\sclass="([^"]*)")?')
INDENT = re.compile(r"\n\s+")


def styled(html: str) -> str:
    """With the rules of mail.css, in which a selector may name only a tag and classes."""
    return START_TAG.sub(_with_style, INDENT.sub("\n", html))


def _with_style(tag: re.Match[str]) -> str:
    return tag[0] + _style(tag[1], tag[2] or "")


@cache
def _style(tag: str, classes: str) -> str:
    sheet = Path(str(finders.find("mail.css"))).read_text("utf-8")
    # In a row, since a cell is dropped anywhere else.
    sample = css_inline.inline(f'<table><tr><{tag} id="it" class="{classes}">', extra_css=sheet)
    style = etree.HTML(sample).xpath("string(//*[@id='it']/@style)")
    return f' style="{escape(style)}"' if style else ""
