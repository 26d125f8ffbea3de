"""Concerns, disqualifications, and the rule on moves by API."""

from games.models import Game
from tests.simulation.club.league.checks.judging import Broken
from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.whims.choosing import ALWAYS, RUNNING, STARTED, one_of, whim

SECRET = "Between us"  # Only organizers may read it.


@whim(1, STARTED)
def report_a_concern(club, season):
    table, body = one_of(club, season.tables), {"text": SECRET}
    person = one_of(club, club.reachable)
    return table and Deed("reports a concern", person, f"tables/{table['id']}/concerns", body)


@whim(1, STARTED)
def close_a_concern(club, season):
    concern = one_of(club, club.site.read(club.organizer, season.route("concerns")))
    return concern and Deed("closes a concern", club.organizer, f"concerns/{concern['id']}/close")


@whim(1.5, ALWAYS)
def disqualify(club, season):
    if not (entry := one_of(club, season.entries)):
        return None
    annul = club.chance(0.6)

    def then(_):
        season.disqualified[entry["id"]] = annul or season.disqualified.get(entry["id"], False)

    route, body = f"entries/{entry['id']}/disqualify", {"reason": SECRET, "annul": annul}
    return Deed("disqualifies", club.organizer, route, body, then)


@whim(4, ALWAYS, lambda season: season.disqualified)
def reinstate(club, season):
    if not (entry := one_of(club, sorted(season.disqualified))):
        return None

    def then(_):
        if season.disqualified.pop(entry, None) is not None:
            season.returns.add((club.now, entry))

    return Deed("undoes a disqualification", club.organizer, f"entries/{entry}/reinstate", {}, then)


@whim(0.5, RUNNING)
def forbid_api_moves_for_a_while(club, season):
    games = Game.objects.filter(terms__of_tournament=season.id, status="active", awaits_bot=False)
    if not (game := one_of(club, list(games.order_by("pk")))):
        return None
    seat, route = game.seats.get(index=game.to_move), f"leagues/{club.league}"
    turn, move = club.site.board(f"/play/{seat.token}/")
    rule = Deed("sets the rule on API moves", club.organizer, route, method="patch")
    if club.send(rule._replace(body={"api_moves": False})) is None:
        return None
    person, body = club.owner_of(seat.player.email), {"turn": turn, "move": move}
    if club.send(Deed("moves", person, f"games/{game.pk}/moves", body)) is not None:
        raise Broken("no_person_moves_by_api_against_the_rule", f"In game {game.pk}, one did.")
    club.send(rule._replace(body={"api_moves": True}))
    return True
