"""A league's first day, and a season's."""

from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.season import Season
from tests.simulation.club.league.setups import some_settings
from tests.simulation.club.league.whims import players


def found(club):
    setup = club.setup
    club.organizer = club.new_person("Olga")
    if club.chance(0.2):
        club.players.append(club.organizer)
    while len(club.players) < setup.players:
        club.new_player()
    club.league = club.send(Deed("makes a league", club.organizer, "leagues", {"name": "Club"}))[
        "id"
    ]
    announce(club, setup.format, setup.table_size, setup.in_person, club.players)


def announce(club, format_, table_size, in_person, invited):
    body = some_settings(club, format_, table_size, len(invited))
    body |= {"name": next_name(club), "in_person": in_person}
    route = f"leagues/{club.league}/tournaments"
    season = adopt(club, club.send(Deed("makes a season", club.organizer, route, body)))
    guests = club.dice.choice([0, 0, 1, len(invited) - 1]) if in_person else 0
    body = {"emails": [person.addresses[0] for person in invited[guests:]]}
    body["names"] = [f"Guest {number}" for number in range(guests)]
    body["note"] = "Come and play."
    club.send(Deed("enters players", club.organizer, season.route("entries"), body))
    if club.organizer in invited[guests:]:
        season.agree(club.organizer)
    most_accept(club, season)


def next_name(club):
    return f"Season {club.seasons_made + 1}"


def adopt(club, shown):
    club.seasons_made += 1
    club.seasons.append(season := Season(club, shown))
    return season


def most_accept(club, season):
    club.rest()
    for entry in season.entries:
        deed = entry["state"] == "invited" and players.answer(
            club, season, club.owner_of(entry["email"])
        )
        if deed and club.chance(0.85):
            club.send(deed)
