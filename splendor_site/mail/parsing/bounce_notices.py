"""Read the human-readable part of a bounce, without its copy of our email."""

import re
from dataclasses import dataclass

from splendor_site.mail.parsing.auto_replies import (
    has_no_return_path,
    heading,
    is_away_note,
    is_generated,
)
from splendor_site.mail.parsing.bounce_patterns import any_of
from splendor_site.mail.parsing.headers import Headers
from splendor_site.mail.parsing.refusal_text import ADDRESS, REPLY_CODE, STATUS
from splendor_site.mail.parsing.text import visible_text

LONGEST_REPLY_PREFIX = 5  # Re, AW, Antw, Re[2]
DAEMON = re.compile(r"mail(?:er)?[ ._-]?daemon|\bmdaemon@|\bmail[ .]delivery|delivery subsystem")
POSTMASTER = re.compile(r"\bpost_?master\b(?![.+-]\w)|(?:mail|system) administrator")
# Where the copy of our email starts. Its names and table talk must not be read as the server's.
COPY = (
    r"(?:copy of|(?:original|returned|unsent|forwarded) (?:message|mail)|message (?:header|text))"
)
COPY_FOLLOWS = re.compile(
    rf"^(?:[ |]?[-=*]{{2}}.{{0,80}}{COPY}|.{{0,40}}{COPY}.{{0,40}}(?::|follows?\.?|below\.?) ?$"
    r"|[> ]{0,4}(?:return-path|received|dkim-signature|mime-version|x-splendor-mail):"
    r"|on .{0,200} wrote:)",
    re.IGNORECASE | re.MULTILINE,
)
OUR_FIELD = re.compile(
    r"^[> \t]{0,8}(?:subject|from|reply-to|the subject of the message is):.*",
    re.IGNORECASE | re.MULTILINE,
)
RECIPIENT_LINE = re.compile(rf"^[ \t*]{{0,20}}<?({ADDRESS.pattern})>?(?::|[ \t]*$)", re.MULTILINE)
GAVE_UP = any_of(r"permanent (?:error|failure|fatal)|failed permanently|(?:given|gave|giving) up")
DELAYED = any_of(
    r"not yet (?:been )?(?:deliver|receiv)|not (?:been )?delivered yet|delivery incomplete",
    r"(?:been|is|was|message|mail|delivery) (?:delayed|postponed|deferred)|delayed mail|\(delay",
    r"will (?:be retried|retry|try again|(?:keep|continue)~(?:try|attempt))|attempts will continue",
    r"warning (?:message )?only|(?:only|just) a warning|still (?:trying|being retried)",
    r"not? need to resend|verzöger|retardé|retrasad|ritardat|vertraagd",
)
FAILED = any_of(
    r"(?:not|n't|never)(?: be| been)? (?:deliver|sent)|(?:not |n't |un)able to deliver",
    r"did not reach|recipient~not be reached|\(failure|(?:error|problem)s? (?:during |in )?deliver",
    r"undeliver|non.?deliver|deliver~fail|fail~deliver|failure notice|(?:mail|message) failed",
    r"(?:returned|failed|rejected) (?:e-?)?mail|(?:mail|delivery) (?:system )?(?:error|problem)",
    r"message blocked|unzustellbar|nicht zugestellt|non remis|no se puede entregar",
    r"non recapitabile|onbestelbaar",
)
SUCCEEDED = any_of(
    r"successful(?:ly)? (?:mail )?(?:deliver|relay)|(?:been|was) (?:delivered|relayed|expanded)",
    r"(?:delivered|relayed) successfully|delivery~(?:was successful|is complete|succeeded)",
    r"\((?:success|relay|expanded)|^(?:delivered|relayed|delivery receipt|return receipt)\b",
)


@dataclass(frozen=True)
class Notice:
    """The headers and the own text of an email that may be a bounce."""

    headers: Headers
    text: str
    returns_mail: bool

    @classmethod
    def of(cls, headers: Headers, text: str) -> "Notice":
        own, *copy = COPY_FOLLOWS.split(text, maxsplit=1)
        return cls(headers, OUR_FIELD.sub("", own), returns_mail=bool(copy))

    def is_from_mail_system(self) -> bool:
        sender, subject = self.headers.words("from").lower(), self.headers.words("subject")
        if "x-failed-recipients" in self.headers or "x-ms-exchange-message-is-ndr" in self.headers:
            return True
        if is_away_note(subject):
            return False
        title = heading(subject)
        is_reply = ":" in subject and (len(title) <= LONGEST_REPLY_PREFIX or title.endswith(" re"))
        is_postmaster = bool(POSTMASTER.search(sender))
        # Each of these can be true of a person or their away note, but hardly two of them.
        hints = (
            is_postmaster,
            has_no_return_path(self.headers) or is_generated(self.headers),
            FAILED.search(title) or DELAYED.search(title),
            not is_reply and (self._tells_of_trouble() or (is_postmaster and self.returns_mail)),
        )
        return bool(DAEMON.search(sender)) or sum(map(bool, hints)) >= 2

    def action(self) -> str:
        """Return "failed", "delayed" or "delivered". If the text does not say, it is "failed"."""
        words = f"{heading(self.headers.words('subject'))}. {visible_text(self.text).lower()}"
        if GAVE_UP.search(words):
            return "failed"
        if DELAYED.search(words):
            return "delayed"
        return "delivered" if SUCCEEDED.search(words) and not FAILED.search(words) else "failed"

    def recipient(self) -> str:
        line = RECIPIENT_LINE.search(self.text)
        named = self.headers.first("x-failed-recipients") or (line[1] if line else self.text)
        others = {*self.headers.addresses("from"), *self.headers.addresses("to")}
        return next((found for found in ADDRESS.findall(named.lower()) if found not in others), "")

    def reason(self) -> str:
        """Return the remote server's reply, or else the text after the address, or else all."""
        start = REPLY_CODE.search(self.text)
        line = RECIPIENT_LINE.search(self.text)
        if start:
            return visible_text(self.text[start.start() :].partition("\n\n")[0])
        after = self.text[line.end() :].strip().partition("\n\n")[0] if line else ""
        return visible_text(after or self.text)

    def _tells_of_trouble(self) -> bool:
        words = visible_text(self.text).lower()
        if REPLY_CODE.search(words) and STATUS.search(words):
            return True
        return bool(ADDRESS.search(words) and FAILED.search(words))
