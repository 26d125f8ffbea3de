"""A season's pages render, whenever and by whomever they are opened."""

from tests.simulation.club.league.checks.judging import Broken

OF_ORGANIZERS = ["organize/", "draft/", "results/", "settings/", "fair-play/", "players/", "pace/"]
PAGES = ["", "games/", "bracket/", "cross-table/", "rungs/", "table", "entry", *OF_ORGANIZERS]
PAGES += ["", "organize/", "table", "entry", "report/"]
PAGES += ["league/", "league/results/", "league/ratings/", "league/champions/"]


def look_at(club, season, pages):
    known = [entry for entry in season.entries if entry["name"]]
    players = [club.owner_of(entry["email"]) for entry in season.playing if entry["player"]]
    for page in pages:
        path = f"/tournaments/{season.id}/{page}"
        if page in {"table", "entry"}:
            folder, rows = ("tables", season.tables) if page == "table" else ("entries", known)
            if not rows:
                continue
            path = f"/{folder}/{club.dice.choice(rows)['id']}/"
        if page.startswith("league"):
            path = f"/leagues/{club.league}{page.removeprefix('league')}"
        readers = [] if page in OF_ORGANIZERS else [p for p in players if season.is_played_by(p)]
        reader = club.dice.choice([club.organizer, *readers[:1]])
        club.note("opens a page", path, person=reader)
        if (status := club.site.page(path, reader).status_code) not in {200, 302}:
            raise Broken("its_pages_render", f"{path} gave {reader.name} a {status}.")
