"""Regular expressions for the reasons that servers give when they refuse an email.

They match lower-case text in which each address is `@`, hosts and codes are removed, and "n't" is
spelt out.
"""

import re


def any_of(*phrases: str) -> re.Pattern[str]:
    """Match any of the phrases at the start of a word. `~` matches a few words of one sentence."""
    choice = "|".join(phrases).replace("~", r"[^.;!]{0,40}?\b")
    return re.compile(rf"(?<![a-z])(?:{choice})")


BOX = r"(?:mail ?box|inbox|mail ?folder|mail file|maildir|postfach)"
WHO = (
    r"(?:mail ?box|account|user ?(?:name|id)?|recipient|rcpt|address(?:ee)?|alias|local.part)"
    r"(?:s|es)?(?: name)?\b"
)
WHERE = r"(?:domain|host)(?: name)?\b"
# Between a noun and what is said of it: the address itself, and "is" in its forms.
IS = r"""[ @<>()'"]{0,8}(?:that you tried to reach )?(?:(?:is|was|are|has been|has) )?"""
MISSING = (
    r"(?:unknown(?! ?\[)|not (?:known|found|recogni[sz]ed|valid|exist|present)|invalid"
    r"|non.?existent|(?:does|do) not exist|(?:could|can) ?not be found|no longer (?:exists?|valid))"
)
# Not "suspended" or "locked": those are undone by paying a bill or changing a password.
SHUT = (
    r"(?:disabled|deactivated|discontinued|inactive|closed|deleted|terminated"
    r"|not active|no longer (?:active|in use|available|in service|accepts (?:e-?)?mail(?! from)))"
)

# These name a limit or a block, but one that says nothing of the site or of the mailbox's space.
ONE_MAIL_OR_READER = any_of(
    r"too (?:big|large)|(?:message|mail) (?:size|length)|(?<!box )size limit",
    r"(?:receiving|getting)~(?:too (?:fast|quickly|much|many)|at a rate)|receiv(?:e|ing) limit",
    r"(?:recipient|mailbox)(?:'s)? rate.?limit",
    r"(?:blocked|blacklisted) by (?:the |this )?(?:recipient|user)\b(?!'s| server| domain)",
    r"(?:personal|recipient's|user's) (?:block|black|deny) ?list|allowed.senders",
    r"authenticated (?:for|by) (?:group|mailbox|organi[sz]ation|public)",
)
# The site's allowance with its own provider, which is the same for every recipient.
SENDING_LIMIT = any_of(
    r"(?:sending|send|sender|submission|outgoing|outbound|relay(?:ing)?|daily|hourly|monthly)"
    r"(?: [a-z]+){0,2} (?:quota|limit)",
    r"(?:limit|quota) (?:for|on|of) (?:sending|outgoing)|submission\.exception",
    r"(?:message|messaging) quota|you(?: have|'ve| are)? (?:exceeded|reached|over)~(?:quota|limit)",
    r"(?:messages|e?-?mails|recipients) (?:per|an?|this) (?:minute|hour|day|month)",
    r"sending (?:paused|suspended|disabled)|(?:out of|maximum) credits",
)
SENDER = any_of(
    SENDING_LIMIT.pattern,
    # The site's sending rate, to which a recipient's server can object as well.
    r"rate.?limit|sending rate",
    r"(?:sent|sending) too (?:many|much|fast)",
    r"too (?:many|much) (?:messages|e?-?mails?|connections)~(?:from|sent|today)",
    r"(?:unusual|suspicious) (?:sending|activity|rate|volume)",
    # The site's login, or its account with the relay.
    r"auth(?:entication|ori[sz]ation)?(?: is)? (?:required|needed|fail|unsuccessful|credentials)",
    r"(?:not |un)authenticated|(?:must|please|to) (?:be )?(?:authenticate|log ?in)",
    r"(?:requires?|turn on|use) (?:smtp )?auth|starttls (?:command )?first",
    r"password(?!.protected)|credentials|api key|(?:authenticated|smtp|sasl) (?:user|account)",
    r"your (?:account|domain|server|ip)~(?:disabled|suspended|locked|blocked|banned|closed)",
    r"(?:address|domain|identity|sender) (?:is )?not verified|send mail as",
    r"relay(?:ing)?(?: [a-z]+){0,2} (?:denied|prohibited|not (?:permitted|allowed))",
    r"(?:unable to|not (?:permitted |allowed )?to|do not|can not) relay|no relaying",
    # The site's address, which servers refuse in the same words as a recipient's.
    rf"(?<!to )sender(?:'s)?(?: (?:e-?mail|address|domain|host|ip))*[:,]?{IS}"
    rf"(?:{MISSING}|reject|refus|denied|block|verif|must|not )",
    r"(?:unknown|invalid|bad|banned|blocked|such|verify|of(?: the)?) (?:[a-z]+ )?sender",
    r"(?:from|reply-to|return.path|reverse.path)['\":]? (?:address|domain)|backscatter",
    rf"(?:your|client) (?:address|{WHERE}){IS}{MISSING}|from (?:an? )?{MISSING}",
    r"(?:after|reply to|invalid|bad) (?:pipelined )?mail from|send as denied",
    # The site's server.
    r"(?:helo|ehlo)~(?:reject|refus|invalid|require|must|first|not |bad|denied)",
    r"(?:bad|invalid|reply to|after|your) (?:helo|ehlo)|client host~(?:reject|block)",
    r"reverse (?:dns|hostname|lookup)|rdns|ptr\b|(?:dynamic|residential) ip|reputation",
    r"(?:block|black|deny)[ -]?list|dnsbl|rbl\b|spamhaus|spamcop",
    r"blocked using|(?<!not )listed (?:at|by|on)\b|(?:banned|blocked) (?:sending )?ip\b",
    r"ip~(?:blocked|banned|listed|not (?:allowed|authori[sz]ed))",
    r"(?:spf|dkim|dmarc)\b|sender policy framework",
)
# Gmail's heading, and the diagnostic that stays in English when the heading does not.
BLOCKED = any_of(r"message blocked|message to @ has been blocked|message rejected\. see for more")

FULL = any_of(
    rf"(?:{BOX}|account|user|recipient)~(?:full\b(?! name| detail| head)|voll\b)",
    rf"(?:{BOX}|account|user|recipient)(?:~out of (?:storage|space)|'s space)",
    rf"{BOX}~(?:quota|storage|space|size|capacity)|full {BOX}",
    r"over(?:-|(?: [a-z]+){0,2} )?quota|(?:disk|storage|mail) quota|exceeded storage",
    rf"storage (?:allocation|limit)|(?:enough|insufficient|no)~(?:space|room)~{BOX}",
    r"bo[iî]te~pleine|buz[oó]n~lleno|casella~piena|caixa~cheia|ящик переполнен",
)
# A relay says this of the site's allowance too, but then as a matter of policy.
QUOTA = any_of(r"quota (?:exceed|violation|reached|full)|exceed~quota")

NO_DOMAIN = any_of(
    r"nxdomain|null ?mx|had no relevant answers|no mx (?:record|found|host|for)",
    rf"{WHERE}{IS}{MISSING}|(?:unknown|no such|non.?existent) (?:[a-z]+ )?{WHERE}",
    rf"{WHERE}{IS}(?:does not (?:accept|receive)|accepts no) e?-?mail(?! (?:from|over|with))",
    r"(?:invalid|bad) (?:recipient|destination) (?:domain|host|system)|recipient domain must exist",
    r"unroute?able (?:address|(?:mail )?domain)|not find any host",
)
NO_USER = any_of(
    rf"{WHO}{IS}{MISSING}|e-?mail{IS}does not exist",
    # After a bare address it must end the clause: "unknown error" is another matter.
    rf"@[>:. ]{{0,6}}{IS}(?:{MISSING}|{SHUT})(?! (?!here|at |in |on )[a-z])",
    r"(?:unknown|no such|non.?existent|invalid|illegal|not an? (?:valid|known|active))"
    rf"[ -](?:(?:local|virtual|destination|e-?mail|mail|final delivery) )?{WHO}",
    r"no (?:mail ?box|user|account|one)(?: here)? (?:by|with|of|at) (?:that|this) (?:name|address)",
    r"no such (?:person|e-?mail)|no mail ?box (?:here|found)|bad destination (?:mailbox|e-?mail)",
    r"user does not have an? (?:\S+ )?account",
    r"not (?:listed |found )?in~(?:directory|address book|recipient (?:list|table))",
    r"(?:empf(?:ä|ae)nger|benutzer|adresse|postfach)~(?:unbekannt|existiert nicht)",
    r"unbekannter (?:empf|benutzer)|(?:utilisateur|destinataire|adresse)~(?:inconnu|n'existe pas)",
    r"(?:usu[aá]rio|destinat[aá]rio|utente)~(?:desconocido|desconhecido|sconosciuto|no existe)",
)
CLOSED = any_of(rf"{WHO}{IS}{SHUT}|(?:disabled|deactivated|inactive|deleted) {WHO}")

# What follows these is advice or a guess.
GUESS = re.compile(
    r"\b(?:(?:may|might) (?:be|not|have)|if|whether|perhaps|possibly|please check|make sure"
    r"|or it's|ensure|e\.g\.|i\.e\.)(?![a-z])[^.]{0,200}"
)
TEMPORARY = any_of(
    r"tempor|try (?:again )?later|not found, try again|at this time|at the moment|for now",
    r"gr[ae]y.?list|servfail|timed? ?out|(?:message|queue|time) expired|queue too long",
    r"suppress|loop",  # The provider's own list, and a fault in forwarding.
)
POLICY = any_of(
    r"policy|spam|junk|unsolicited|virus|content\b(?!-)|block|filter|denied|prohibit|refus",
    r"not (?:allowed|authori[sz]ed|permitted)|suspend|locked|frozen|limit|too many|relay\b(?!=)",
)
