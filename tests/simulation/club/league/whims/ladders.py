"""What only a ladder offers."""

from tests.simulation.club.league import games
from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.whims.choosing import RUNNING, STARTED, on_a_ladder, one_of, whim


@whim(15, RUNNING, lambda season: season.is_ladder and not season.shown["self_pairing"])
def challenge(club, season):
    if len(season.standings) < 2 or season.shown["self_pairing"]:
        return None
    above, below = sorted(club.dice.sample(season.standings, 2), key=lambda row: row["rank"])
    email = next(each["email"] for each in season.entries if each["id"] == below["entry"])
    body = {"defender": above["entry"]}
    return Deed("challenges", club.owner_of(email), season.route("challenges"), body)


@whim(4, RUNNING, on_a_ladder)
def face_to_face(club, season):
    if len(playing := [entry["id"] for entry in season.playing]) < 2:
        return None
    seated = club.dice.sample(playing, min(len(playing), club.dice.choice([2, 2, 3, 4])))
    body = {"scores": games.some_scores(club, seated)}
    return Deed("records a game face to face", club.organizer, season.route("results"), body)


@whim(3, STARTED, on_a_ladder)
def move_a_rung(club, season):
    if not (entry := one_of(club, season.playing)):
        return None
    rung = club.dice.randint(1, len(season.playing))

    def then(_):
        season.moves.append((club.now, entry["id"], rung))

    body = {"rung": rung, "reason": "Too good"}
    return Deed("moves a rung", club.organizer, f"entries/{entry['id']}/move", body, then)


@whim(3, RUNNING, on_a_ladder)
def pause(club, season):
    paused = [entry for entry in season.playing if entry["paused"]]
    if not (entry := one_of(club, season.playing + 3 * paused)):
        return None
    button = "resume" if entry["paused"] else "pause"
    person = club.owner_of(entry["email"]) or club.organizer
    return Deed(f"{button}s", person, f"entries/{entry['id']}/{button}")
