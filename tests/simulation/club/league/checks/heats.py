"""The phases of heats, as their players see them."""

from collections import Counter
from itertools import pairwise

from games.models import Game
from tests.simulation.club.league import records, scorer
from tests.simulation.club.league.checks.fairness import is_as_the_results_say
from tests.simulation.club.league.checks.judging import check
from tests.simulation.club.league.phases import PhaseScorer
from tests.simulation.club.league.season import when

RANKS_ANEW = ("entry.penalized", "entry.annulled", "entry.reinstated", "tie.lot")


def _tables(season, number):
    return [table for table in season.tables if table["phase"] == number]


def _opened_at(season, number):
    return when(season.phases[number][0]["opened_at"])


def _passed_over(season, number):
    """Those who could have come into this phase, and are not in it."""
    first = records.of_round(season.phases[number][0])
    playing = {entry["id"] for entry in season.playing}
    return playing.intersection(PhaseScorer(season, number - 1).players).difference(
        first.seeds, first.absent
    )


@check()
def a_phase_gives_everyone_its_games_and_no_seat_twice(club, season):
    """Online, as the site paired it. At tables of two, an odd player has a bye for one game."""
    if season.shown["in_person"] or season.logged("table.added"):
        return
    for number, rounds in season.phases.items():
        players, tables = PhaseScorer(season, number).players, _tables(season, number)
        left = {e for at, e, came in season.comings if not came and at > _opened_at(season, number)}
        if left.intersection(players) or season.set_by_hand & {each["id"] for each in rounds}:
            continue
        club.ledger.counts["checked: a phase's games"] += 1
        due, sizes = (
            season.shown["phases"][number - 1]["games"],
            {len(t["entries"]) for t in tables},
        )
        for entry in players:
            seats = Counter(t["entries"].index(entry) for t in tables if entry in t["entries"])
            is_odd = sizes == {2} and len(players) % 2 and any(entry in r["byes"] for r in rounds)
            if seats.total() not in {due, due - bool(is_odd)}:
                yield f"{entry} has {seats.total()} games in phase {number}, and not {due}."
            had = [seats[seat] for seat in range(max(sizes))]
            if len(sizes) == 1 and max(had) - min(had) > 1:
                yield f"{entry} has the seats {seats} in phase {number}."


@check()
def the_best_of_a_phase_go_on_and_never_by_seed(club, season):
    for before, number in pairwise(season.phases):
        lines = (line for act in RANKS_ANEW for line in season.logged(act))
        is_reranked = any(when(line["at"]) > _opened_at(season, number) for line in lines)
        is_replayed = any((table["phase"] or 0) < number for table in season.undecided)
        if is_as_the_results_say(season) and not (is_reranked or is_replayed):
            club.ledger.counts["checked: who is in a phase"] += 1
            own, made_it = PhaseScorer(season, before), PhaseScorer(season, number).players
            for fault in _faults_of_a_cut(season, own, set(made_it)):
                yield f"{made_it} are in phase {number}, after {own.levels()}: {fault}"


def _faults_of_a_cut(season, own, made_it):
    """If a correction makes a tie, whoever has the place keeps it."""
    out, opened_at = _passed_over(season, own.number + 1), _opened_at(season, own.number + 1)
    is_corrected = records.has_changed_since(season, own.number, opened_at)
    if own.rules.get("winners_advance"):
        for tied in own.winners():
            is_unsettled = len(tied) > 1 and out.intersection(tied) and not is_corrected
            if is_unsettled or (len(tied) == 1 and tied[0] in out):
                yield f"{tied} won their table."
    elif out and len(made_it) < own.rules["advance"]:
        yield "that is too few."
    elif len(made_it) > own.rules["advance"] and "guaranteed_wins" not in own.rules:
        yield "that is too many."
    ranks = {entry: rank for rank, level in enumerate(own.levels()) for entry in level}
    worst = max(ranks[entry] for entry in made_it)
    for entry in out:
        is_level = ranks[entry] == worst and not is_corrected
        if ranks[entry] < worst or is_level or own.is_guaranteed(entry):
            yield f"{entry} is passed over."


@check()
def the_next_best_gets_the_place_of_someone_who_left_before_playing(club, season):
    number, said = max(season.phases, default=0), season.shown["waits_for"]
    if number < 2 or season.stage != "playing" or not _passed_over(season, number):
        return
    rounds = season.phases[number]
    is_late = any(each["ended_at"] or records.of_round(each).is_stopped for each in rounds)
    is_tied = "tied for that place" in said or any(t["is_play_off"] for t in season.undecided)
    if is_late or is_tied or "restart the league's clocks" in said or "replay or keep" in said:
        return
    playing = {entry["id"] for entry in season.playing}
    for entry in set(PhaseScorer(season, number).players) - playing:
        own = [table for table in _tables(season, number) if entry in table["entries"]]
        moved = Game.objects.filter(pk__in=[table["game"] for table in own], sequence__gt=0)
        if not (moved.exists() or any(table["result"] for table in own)):
            yield f"{entry} has left phase {number}, and nobody takes their place."


@check()
def everyone_is_told_whether_they_are_in_the_next_phase(club, season):
    if (number := max(season.phases, default=0)) < 2 or season.shown["in_person"]:
        return
    made_it, returned = PhaseScorer(season, number).players, {e for _at, e in season.returns}
    hoped = set(PhaseScorer(season, number - 1).players) - returned
    for entry in (entry["id"] for entry in season.playing if entry["id"] in hoped):
        news = ("you advance", "a place has opened") if entry in made_it else ("did not advance",)
        mail = [x for person in season.holders[entry] for x in season.mail_to(person)]
        subjects = [x.subject for x in mail if x.at >= _opened_at(season, number)]
        club.ledger.counts["checked: news of a cut"] += 1
        if not any(words in each for each in subjects for words in (*news, "changes who advances")):
            yield f"{entry} has no email that says {news}, but {subjects}."


@check("always")
def nobody_who_is_absent_gets_a_table_or_a_bye(club, season):
    """Unless that would leave no game, or the organizer adds a table for them."""
    if not season.attendance:
        return
    ticked_at, absent = season.attendance
    if round_ := next((r for r in season.opened if when(r["opened_at"]) > ticked_at), None):
        season.attendance, players = None, scorer.players_of(season, round_)
        is_added = any(when(line["at"]) > ticked_at for line in season.logged("table.added"))
        if round_["phase"] and season.shown["in_person"] and not is_added:
            club.ledger.counts["checked: attendance"] += 1
            if players & absent and len(players - absent) > 1:
                yield f"{players & absent} are absent, but in {round_['name']}."
