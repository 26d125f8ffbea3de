"""Nobody waits without knowing why, and no season waits for someone who does not know."""

import re

from games.models import Game
from tests.simulation.club.league import records
from tests.simulation.club.league.checks.judging import check
from tests.simulation.club.league.season import when

# By what it waits for, the subject of the mail that says so.
MAILED = {
    "an organizer to decide": "with results missing",
    "an organizer to publish the next": "you can publish the next",
    "an organizer to start a play-off": "a tie needs",
    "an organizer to draw lots": "a tie needs",
    "an organizer to replay or keep": "changes who advances",
    "an organizer to confirm the final": "confirm the final standings",
}


@check("always")
def the_organizer_is_mailed_about_their_step(club, season):
    said = season.shown["waits_for"] or ""
    mail = season.mail_to(club.organizer)
    if "restart the league's clocks" in said:  # They did that, and the wait before it still holds.
        return
    if "rule on a disputed" in said:
        if not any("is disputed" in letter.subject for letter in mail):
            yield f"no mail says: {said}"
        return
    wait = next((words for words in MAILED if words in said), "")
    if wait != season.waited_for:
        season.waited_for, season.mailed_since = wait, season.looked_at
    season.looked_at = club.now
    if wait and not season.shown["in_person"]:
        club.ledger.counts["checked: the organizer's mail"] += 1
        if not any(x.at > season.mailed_since and MAILED[wait] in x.subject for x in mail):
            yield f"no mail says: {said}"


@check("always")
def the_organizer_is_mailed_if_the_start_is_put_off(club, season):
    date, season.was_to_start_at = season.was_to_start_at, season.shown["starts_at"]
    if date and not season.shown["starts_at"] and season.stage == "entering":
        by_them = any(
            "Start automatically" in x["detail"] for x in season.logged("tournament.changed")
        )
        if not (by_them or any("too few" in x.subject for x in season.mail_to(club.organizer))):
            yield f"it was to start at {date}, and no mail says why it did not."


@check()
def it_names_whom_it_waits_for(club, season):
    said = season.shown["waits_for"]
    if (said is None) != (season.stage == "signed_off"):
        yield f"in the stage {season.stage} it says: {said}"
    if found := re.search(r"for (\d+) games? to end, with (.*) to move", said or ""):
        games = Game.objects.filter(pk__in=[table["game"] for table in season.undecided])
        on_turn = {game.seats.get(index=game.to_move).name for game in games}
        named = set(re.split(", | and ", found[2])) - {"others"}
        if int(found[1]) != len(games) or not named <= on_turn or len(named) < min(len(on_turn), 5):
            yield f"{on_turn} are to move in {len(games)} games, but it says: {said}"


@check()
def no_time_is_up_for_a_game_that_began_after_it(club, season):
    if "Time is up" not in (season.shown["waits_for"] or ""):
        return
    ended = {each["number"]: each["ended_at"] for each in season.opened}
    for table in season.undecided:
        dates = filter(None, [season.shown["closed_at"], ended.get(table["round"])])
        began = Game.objects.get(pk=table["game"]).started_at
        if any(began < when(date) for date in dates):
            return
    yield f"its games under way began after their date, but it says: {season.shown['waits_for']}"


@check()
def nobody_is_without_games_unawares(club, season):
    shown = season.shown
    if season.stage not in {"playing", "played_out"}:
        return
    seated = {entry for table in season.tables for entry in table["entries"]}
    for entry in season.playing:
        if entry["id"] in seated:
            if "you have no games" in (entry["waits"] or ""):
                yield f"{entry['name']} has a table, but is told: {entry['waits']}"
        elif not _may_expect_games(club, season, entry):
            club.ledger.counts["checked: someone without games"] += 1
            mail = [x for person in season.holders[entry["id"]] for x in season.mail_to(person)]
            has_bye = any(entry["id"] in each["byes"] for each in season.rounds)
            news = {"no game yet": entry["waits"], "you have a bye": has_bye}
            is_told = any(words in x.subject for x in mail for words in news if news[words])
            if not (any(news.values()) if shown["in_person"] else is_told):
                yield f"{entry['name']} has no game and is not told. The API says: {entry['waits']}"
            subjects = [letter.subject for letter in season.mail_to(club.organizer)]
            is_claimed = "organizers know" in (entry["waits"] or "") and not shown["in_person"]
            if is_claimed and not any("joined too late" in subject for subject in subjects):
                yield f"the organizer is not told that {entry['name']} has no game."


def _may_expect_games(club, season, entry):
    shown = season.shown
    if season.is_ladder:
        is_away = entry["paused"] or season.holders[entry["id"]] & club.travellers
        return is_away or not shown["self_pairing"] or "clocks" in shown["waits_for"]
    if season.is_heats and shown["in_person"]:  # They chose to miss a heat, or one is to come.
        heats = [each for each in map(records.of_round, season.phases[1]) if not each.is_extra]
        is_open = len(heats) < shown["phases"][0]["games"]
        return is_open or any(entry["id"] in each.absent for each in heats)
    # Only a Swiss pairs rounds that nobody can see yet, whatever one's results.
    return shown["format"] == "swiss" and season.stage == "playing" and not season.legs


@check("end")
def everyone_is_mailed_the_final_standings(club, season):
    ranked = {row["entry"] for row in season.standings}
    for entry in season.playing:
        person = club.owner_of(entry["email"])
        is_due = entry["id"] in ranked and entry["player"] and season.is_played_by(person)
        if is_due and not any("the final standings" in x.subject for x in season.mail_to(person)):
            yield f"{entry['name']} is not."
