"""Classify why an email was refused.

Words count before status codes, which servers choose loosely. Mistaking a temporary error for a
dead address would stop a player's email, so any doubt gives `UNCLEAR`.
"""

import re
from dataclasses import dataclass
from enum import StrEnum

from splendor_site.mail.parsing import bounce_patterns
from splendor_site.mail.parsing.refusal_text import REPLY_CODE, STATUS, without_names

DAILY_CAP = "5.4.5"  # Gmail's.
# RFC 3463, 4954, 7372 and 7505.
SENDER_CODES = {"530", "534", "535", "5.1.7", "5.1.8", DAILY_CAP, "5.7.8", "5.7.13"}
SENDER_CODES |= {"5.7.20", "5.7.21", "5.7.22", "5.7.23", "5.7.25", "5.7.26", "5.7.27"}
FULL_CODES = {"4.2.2", "5.2.2"}
DEAD_CODES = {"556", "5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10"}
CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
CODE = re.compile(rf"(?:{STATUS.pattern}|{REPLY_CODE.pattern})-?")


class Cause(StrEnum):
    NO_SUCH_ADDRESS = "no_such_address"
    MAILBOX_FULL = "mailbox_full"
    SENDER = "sender"
    UNCLEAR = "unclear"


def cause_of(said: str) -> Cause:
    """Classify an SMTP reply, a provider's description, or a bounce's status and diagnostic."""
    return _Refusal.of(said).cause()


def is_sending_limit(said: str) -> bool:
    """Return whether the text clearly says that the site has used up its sending quota."""
    refusal = _Refusal.of(said)
    is_limit = DAILY_CAP in refusal.codes or bool(
        bounce_patterns.SENDING_LIMIT.search(refusal.claims)
    )
    return is_limit and refusal.cause() is Cause.SENDER


def cause_of_report(fields: str, prose: str) -> Cause:
    """Classify a delivery report by its fields, or by its prose if the fields give no cause."""
    refusal = _Refusal.of(fields)
    cause, fuller = refusal.cause(), cause_of(f"{fields}. {prose}")
    if cause is Cause.NO_SUCH_ADDRESS and "after mail from" in without_names(prose).lower():
        return Cause.SENDER  # Only there does Exim tell whose address was unknown.
    # Sendmail writes "User unknown" over any 550, whatever the other server said.
    if cause is not Cause.UNCLEAR or (fuller is Cause.NO_SUCH_ADDRESS and refusal.is_policy()):
        return cause
    return fuller


@dataclass(frozen=True)
class _Refusal:
    codes: frozenset[str]
    words: str
    claims: str  # The words without the server's advice and guesses.

    @classmethod
    def of(cls, said: str) -> "_Refusal":
        text = (
            CAMEL_HUMP.sub(" ", without_names(said))
            .lower()
            .replace("\u2019", "'")
            .replace("_", " ")
        )
        codes = frozenset(code.rstrip("-") for code in CODE.findall(text))
        text = re.sub("can't|cannot", "can not", CODE.sub(" ", text)).replace("n't", " not")
        words = " ".join(text.split())
        return cls(codes, words, bounce_patterns.GUESS.sub("", words))

    def cause(self) -> Cause:
        if bounce_patterns.ONE_MAIL_OR_READER.search(self.claims):
            return Cause.UNCLEAR
        if bounce_patterns.SENDER.search(self.claims) or self.codes & SENDER_CODES:
            return Cause.SENDER
        if self.is_full():
            return (
                Cause.UNCLEAR if bounce_patterns.NO_USER.search(self.claims) else Cause.MAILBOX_FULL
            )
        if self.is_dead() and not self.is_temporary():
            return Cause.NO_SUCH_ADDRESS
        return Cause.SENDER if bounce_patterns.BLOCKED.search(self.claims) else Cause.UNCLEAR

    def is_full(self) -> bool:
        if bounce_patterns.FULL.search(self.claims) or self.codes & FULL_CODES:
            return True
        return bool(bounce_patterns.QUOTA.search(self.claims)) and not self.is_policy()

    def is_dead(self) -> bool:
        if any(
            sign.search(self.claims)
            for sign in (bounce_patterns.NO_USER, bounce_patterns.NO_DOMAIN, bounce_patterns.CLOSED)
        ):
            return True
        if "5.4.1" in self.codes and "recipient address rejected: access denied" in self.claims:
            return True  # Microsoft 365, of an address that is not in the directory.
        return bool(self.codes & DEAD_CODES) and not self.is_policy()

    def is_temporary(self) -> bool:
        replies = {code[0] for code in self.codes if "." not in code}
        if "4" in replies or bounce_patterns.TEMPORARY.search(self.words):
            return True
        # Gmail gives 4.0.0 to whatever has no status of its own, such as a mistyped domain.
        is_final = "5" in replies or "nxdomain" in self.claims
        return not is_final and any(code.startswith("4.") for code in self.codes - {"4.0.0"})

    def is_policy(self) -> bool:
        return any(code[1:4] == ".7." for code in self.codes) or bool(
            bounce_patterns.POLICY.search(self.words)
        )
