"""Sorting entries into players and problems."""

from collections.abc import Iterable

from tournaments.rosters import limits
from tournaments.rosters.addresses import bare
from tournaments.rosters.cleaning import quote
from tournaments.rosters.header import is_caption, means_no_address
from tournaments.rosters.values import Entry, Player, Problem, Roster


def judge(entries: Iterable[Entry]) -> Roster:
    players: dict[str, Player] = {}
    problems = []
    for count, entry in enumerate(entries, 1):
        if count > limits.MAX_ROWS:
            raise limits.too_many_rows()
        email = bare(entry.address)
        if not email:
            problems.append(_problem(entry))
        elif email in players:
            reason = f"{quote(email)} is a duplicate: it is already in row {players[email].row}."
            problems.append(Problem(entry.row, reason, None))
        else:
            name = entry.name if entry.name and bare(entry.name) != email else None
            players[email] = Player(name, email, entry.row, entry.rank, entry.household)
    return Roster(list(players.values()), problems)


def _problem(entry: Entry) -> Problem:
    missing = means_no_address(entry.address)
    if entry.misplaced and "@" not in entry.address:
        return Problem(entry.row, f"{quote(entry.misplaced)} is not in the address column.", None)
    if not missing:
        reason = f"{quote(entry.address)} is not a mail address: {_fault(entry.address)}."
        return Problem(entry.row, reason, None)
    if not entry.name:
        return Problem(entry.row, "This row has no mail address.", None)
    name = None if is_caption(entry.name) or "@" in entry.name[1:] else entry.name
    return Problem(entry.row, f"{quote(entry.name)} has no mail address.", name)


def _fault(text: str) -> str:
    local, at, domain = text.partition("@")
    faults = {
        "it has no @": not at,
        "it has more than one @": "@" in domain,
        "it has a space in it": len(text.split()) > 1,
        "it has a comma in it": "," in text,
        "it has two dots in a row": ".." in text,
        "nothing comes before the @": not local,
        "it lacks an ending such as .org": "." not in domain,
        "it ends with a dot": domain.endswith("."),
    }
    return next((fault for fault in faults if faults[fault]), "check it for odd characters")
