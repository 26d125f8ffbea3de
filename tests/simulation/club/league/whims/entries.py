"""What an organizer does about who plays."""

from fractions import Fraction

from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.whims import players
from tests.simulation.club.league.whims.choosing import OPEN, STARTED, one_of, rather, whim

WHY = {"reason": "As agreed"}


def _is_active(entry):
    return entry["state"] == "active"


def _about(club, what, entry, route, body, **more):
    return entry and Deed(what, club.organizer, f"entries/{entry['id']}/{route}", body, **more)


def _somebody(club):
    return (club.chance(0.3) and one_of(club, club.reachable)) or club.new_player()


@whim(4, OPEN)
def enter_another(club, season):
    person = _somebody(club)
    body = {"emails": person.addresses}
    if season.shown["in_person"] and club.chance(0.3):
        body = {"names": [f"Guest {len(season.entries)}"]}
    elif club.chance(0.15):
        body = {"roster": True}

    def then(made):
        if club.organizer.addresses[0] in [entry["email"] for entry in made["results"]]:
            season.agree(club.organizer)

    return Deed("enters players", club.organizer, season.route("entries"), body, then)


@whim(4, OPEN)
def invite_again(club, season):
    entry = rather(club, season.entries, lambda each: each["state"] in {"declined", "withdrawn"})
    return _about(club, "invites again", entry, "invite-again", {})


@whim(8, OPEN)
def approve(club, season):
    entry = rather(club, season.entries, lambda each: each["state"] == "applied")
    return _about(club, "approves", entry, "approve", {})


@whim(1.5, OPEN)
def take_out(club, season):
    entry = one_of(club, season.entries)
    return entry and players.withdrawal(club, season, "withdraws a player", club.organizer, entry)


@whim(2, OPEN)
def substitute(club, season):
    by_name = season.shown["in_person"] and club.chance(0.5)
    body = {"name": "Stand-in"} if by_name else {"email": _somebody(club).addresses[0]}
    entry = rather(club, season.entries, _is_active)
    return _about(club, "substitutes", entry, "substitute", body | WHY)


@whim(1.5, OPEN)
def readdress(club, season):
    """To the site, the owner of a new address is a person like any other."""
    entry, body = one_of(club, season.entries), {"email": _somebody(club).addresses[0]}
    return _about(club, "gives a new address", entry, "readdress", body | WHY)


@whim(5, OPEN, lambda season: season.shown["format"] in {"divisions", "groups"})
def move_to_a_division(club, season):
    entry = rather(club, season.entries, _is_active)
    lowest = max((each["division"] or 1 for each in season.entries), default=1)
    body = {"division": club.dice.randint(1, lowest + club.chance(0.2))}
    return _about(club, "moves to a division", entry, "move", body | WHY)


@whim(2, STARTED)
def penalize(club, season):
    entry, points = rather(club, season.entries, _is_active), club.dice.choice([1, 3, 6, 0.1, -3])

    def then(_):
        season.penalties[entry["id"]] += Fraction(str(points))

    return _about(club, "gives a penalty", entry, "penalties", {"points": points} | WHY, then=then)
