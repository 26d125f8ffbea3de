"""What servers say. `{}` stands for the address."""

AT_RCPT = [
    "550 Daily sending quota exceeded",
    "550 SMTP AUTH is required",
    "504 5.5.2 Helo command rejected",
    "554 5.7.1 <{}>: Relay access denied",
]
AT_DATA = ["554 Transaction failed", "550 5.4.6 Unusual sending activity", "451 Try later"]
# Bounces, each with its status. One that has none comes in prose.
FROM_GMAIL = [
    ("5.7.1", "Message blocked. Your message to {} has been blocked."),
    ("5.0.0", "Message rejected. Message blocked."),
    ("", "You have reached a limit for sending mail. Your message was not sent."),
]
NO_SUCH_USER = [
    ("5.1.1", "550 5.1.1 <{}>: Recipient address rejected: User unknown"),
    ("5.1.1", "550 5.1.1 The email account that you tried to reach does not exist."),
    ("5.0.0", "550 No such user here"),
]
NO_SUCH_DOMAIN = ("4.0.0", "DNS Error: DNS type 'mx' lookup of {} responded with code NXDOMAIN")
FULL = [
    ("4.2.2", "452 4.2.2 Mailbox full"),
    ("5.2.2", "552 5.2.2 The email account that you tried to reach is over quota."),
    ("5.0.0", "550 {}: user is over quota"),
]
SOFT = [
    ("4.4.7", "451 4.4.7 Message expired, connection timed out"),
    ("4.2.0", "450 4.2.0 <{}>: Recipient address rejected: Greylisted"),
    ("5.3.4", "552 5.3.4 Message too big for system"),
    ("4.2.1", "450 4.2.1 The user you are trying to contact is receiving mail too quickly."),
    ("5.7.1", "554 5.7.1 Service unavailable; client host blocked using a list"),
]

CODES = ["421", "450", "451", "452", "500", "521", "550", "552", "553", "554"]
STATUSES = ["", "", "0.0", "3.0", "4.4", "5.0", "7.0", "7.1"]
# None of them says that an address is dead or a mailbox full.
WORDS = """action administrative again aborted busy cannot computer contact denied error failed
gateway later local message nein not permanent policy postmaster processing prohibited refused
rejected request says service sorry system taken transaction unavailable unwanted
zut {}""".split()  # noqa: SIM905


def random_words(dice):
    """A status, and a reply."""
    code, detail = dice.choice(CODES), dice.choice(STATUSES)
    status = f"{code[0]}.{detail}" if detail else ""
    words = dice.sample(WORDS, dice.randint(1, 6))
    return status or f"{code[0]}.0.0", " ".join(filter(None, [code, status, *words]))
