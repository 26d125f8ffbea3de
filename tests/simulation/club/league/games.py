"""The ways in which a table comes to its result. Most are cheap."""

from games.models import Game
from tests.simulation.club.league.league import Deed

# Few, so that tables and standings are often tied.
MARKS = [(15, 12), (15, 12), (15, 14), (16, 13), (9, 10), (9, 10), (4, 7), (0, 0)]


def some_scores(club, entries):
    [kind] = club.dice.choices(["any", "level", "forfeits"], [16, 3, 1])
    marks = [MARKS[0] if kind == "level" else club.dice.choice(MARKS) for _ in entries]
    return [
        {"entry": entry, "forfeit": True}
        if kind == "forfeits" or club.chance(0.05)
        else {"entry": entry, "prestige": prestige, "cards": cards}
        for entry, (prestige, cards) in zip(entries, marks, strict=True)
    ]


def scores_for(club, season, table, what="enters a result"):
    body = {"scores": some_scores(club, table["entries"]), "reason": "I saw it"}
    route = f"tables/{table['id']}/result"
    return Deed(what, club.organizer, route, body, lambda _: season.ruled_on.add(table["id"]))


def decide(club, season, table):
    if table["game"] and club.chance(0.5):
        finish(club, table["game"])
    else:
        club.send(scores_for(club, season, table))


def finish(club, pk):
    """As its players can, with no organizer."""
    plays = club.chance(0.08)
    while (game := Game.objects.get(pk=pk)).is_active:
        seats, departed = list(game.seats.all()), game.position().departed
        if plays and (seat := seats[game.to_move]).index not in departed and not seat.bot:
            turn, move = club.site.board(f"/play/{seat.token}/")
            what, route, body = "moves", "moves", {"turn": turn, "move": move}
        else:
            seat = club.dice.choice([each for each in seats if each.index not in departed])
            what, route, body = "resigns", "resign", {}
        deed = Deed(what, club.owner_of(seat.player.email), f"games/{pk}/{route}", body)
        assert club.send(deed) is not None, deed
