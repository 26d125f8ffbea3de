"""Who sits out, who goes on, and who has won."""

from collections import Counter
from itertools import pairwise

from games.models import Game
from tests.simulation.club.league import matches, scorer
from tests.simulation.club.league.checks.judging import check
from tests.simulation.club.league.season import when


@check()
def nobody_has_a_second_swiss_bye_while_another_has_none(club, season):
    if season.shown["format"] != "swiss":
        return
    byes, throughout = Counter(), {entry["id"] for entry in season.entries}
    for each in (each for each in season.opened if not each["is_knockout"]):
        seated = {entry for table in season.tables_of(each) for entry in table["entries"]}
        throughout &= {*seated, *each["byes"]}
        again = [entry for entry in each["byes"] if byes[entry]]
        byes.update(each["byes"])
        spared = [entry for entry in throughout if not byes[entry]]
        if again and spared and each["id"] not in season.set_by_hand:
            yield f"in {each['name']} {again} had another, and {spared} none."


def is_as_the_results_say(season):
    """Or else the organizer has been warned, or has chosen to let a round stand."""
    return not (any(t["warning"] for t in season.tables) or season.logged("table.not_reseated"))


@check()
def the_best_of_a_table_go_on(club, season):
    playing = {entry["id"] for entry in season.playing}
    for leg, following in pairwise(season.legs):
        tables = matches.contests(season, leg)
        if not all(table["result"] for table in tables):
            continue
        went_on, opened_at = scorer.players_of(season, following), when(following["opened_at"])
        left_since = {e for at, e, came in season.comings if not came and at > opened_at}
        for table in tables:
            places, room = scorer.places(table), scorer.going_on(season, table)
            able = [e for e in table["entries"] if e in playing | went_on and places[e][0] == 0]
            due = sorted(places[entry] for entry in able)[:room]
            found = sorted(places[entry] for entry in table["entries"] if entry in went_on)
            # One who went on and then left may have lost their chair, and nobody takes it.
            vacant = len(left_since.intersection(table["entries"]) - went_on)
            is_right = found == due[: len(found)] and len(found) + vacant >= len(due)
            if not is_right and is_as_the_results_say(season):
                yield f"{went_on} are in {following['name']}, after {table}"


@check()
def the_best_make_the_cut(club, season):
    if not season.legs or season.shown["format"] == "knockout":
        return
    first, playing = season.legs[0], {entry["id"] for entry in season.playing}
    if any((table["round"] or 0) < first["number"] for table in season.undecided):
        return
    made_it = scorer.players_of(season, first)
    for division in scorer.Scorer(season).by_division():
        ranks = {entry: rank for rank, level in enumerate(division) for entry in level}
        worst = max((ranks[entry] for entry in made_it if entry in ranks), default=0)
        passed_over = [e for e in playing - made_it if ranks.get(e, worst) < worst]
        if passed_over and is_as_the_results_say(season):
            acts = ("entry.penalized", "entry.annulled", "entry.reinstated")
            changes = [line for act in acts for line in season.logged(act)]
            if not any(when(line["at"]) > when(first["opened_at"]) for line in changes):
                yield f"{made_it} are in {first['name']}, and not {passed_over}: {division}"


@check()
def a_disqualified_player_stays_out_and_the_reason_stays_private(club, season):
    if back := [entry["name"] for entry in season.playing if entry["id"] in season.disqualified]:
        yield f"{back} are disqualified, but playing."
    lines = [*season.logged("entry.disqualified"), *season.logged("entry.annulled")]
    if told := [line for line in lines if line["reason"] or line["detail"]]:
        yield f"the log says {told}."


@check("end")
def it_has_one_champion(club, season):
    champions = club.site.read(club.organizer, f"leagues/{club.league}/champions")
    named = [row["entry"] for row in champions if row["tournament"] == season.id]
    first = [row["entry"] for row in season.standings if row["rank"] == 1]
    is_vacant = not season.standings or set(first) <= season.disqualified.keys()
    first = [entry for entry in first if entry not in season.disqualified]
    if sorted(named) != sorted(first) or (
        len(named) != 1 and not (is_vacant or season.may_share_its_title)
    ):
        yield f"its champions are {named}, and {first} rank first."
    club.ledger.counts["champions"] += len(named)


@check("end")
def a_game_shows_the_result_of_its_table(club, season):
    """For those that were ruled on or called off, and one of the others."""
    tables = {table["game"]: table for table in season.tables if table["game"]}
    games = Game.objects.filter(terms__of_tournament=season.id).order_by("pk")
    for game in games.filter(ended_at=None):
        yield f"game {game.pk} is still under way."
    usual = [pk for pk, table in tables.items() if table["id"] not in season.ruled_on]
    for pk in games.exclude(pk__in=usual[1:]).values_list("pk", flat=True):
        shown = club.site.read(club.organizer, f"games/{pk}")
        club.ledger.counts["checked: a game's result"] += 1
        if pk not in tables or tables[pk]["result"]["void"]:
            if shown["result"]["winners"] or not shown["ruling"]["void"]:
                yield f"game {pk} counts for nothing, but shows {shown['result']}."
            continue
        scores = {score["entry"]: score for score in tables[pk]["result"]["scores"]}
        for seat, score in enumerate(map(scores.get, tables[pk]["entries"])):
            own = {name: shown["result"][name][seat] for name in ("places", "points", "cards")}
            due = {"places": score["place"], "points": score["prestige"], "cards": score["cards"]}
            has_won = score["place"] == 1 and not score["forfeit"]
            differs = own["places"] != score["place"] if score["forfeit"] else own != due
            if differs or has_won != (seat in shown["result"]["winners"]):
                yield f"game {pk} shows {shown['result']}, and its table {scores}."
