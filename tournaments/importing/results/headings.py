"""Guess a column's use from its heading. `column_guessing` checks it on the cells."""

import re
from functools import lru_cache

from splendor_site.core.lists.headings import WORD, Kind, containing, kind_of, one_of
from splendor_site.core.lists.limits import MAX_PREAMBLE
from splendor_site.core.lists.values import Row
from splendor_site.core.text import fold
from tournaments.importing.names import Matcher
from tournaments.importing.results import cells, dates
from tournaments.importing.results.values import Use

MOST_COLUMNS = 200
WHICH = r"(?: (?:[1-9]|[a-d]|one|two|three|four))?"


def _exactly(words: str) -> str:
    return rf"^{one_of(words)}{WHICH}(?: (?:s )?(?:name|place|player))?$"


ORDINAL = _exactly("1_st first")
OPPONENT = _exactly("opponents? versus vs against gegner adversaire others other_players")
ROUND = _exactly("round runde ronde session week")
RANK = containing("rank rung position pos rang")  # In a game, or on a ladder.
LOST = containing("lose lost")
TALLY = containing("standings tabelle classement played games wins losses average avg")
SCORE = containing("scores? points? pts? prestige vps? total punkte puntos punti punten pontos")
PLACE = containing(
    "place placing placement position pos rank finish results? outcome won win lose lost w_l platz "
    "platzierung rang ergebnis résultat resultado risultato uitslag puesto plaats"
)
# The first match counts: "Winner's score" names nobody, and "Rating points" is no score.
RULES = {
    Use.UNUSED: containing(
        r"rating elo nobles? e_mail mail reserved margin diff\w* (league|match|card)_points venue "
        r"location duration start\w* (first|1_st)_player went_first seat host (entered|reported)_by"
    )
    + f"|{cells.VOID}|^quantity$",
    Use.CARDS: containing("cards? developments? karten cartes cartas carte kaarten"),
    Use.SCORE: SCORE,
    Use.DATE: containing("date datum fecha data dato päivä дата timestamp")
    + f"|{_exactly('played played_on played_at when day tag jour ended finished game_night')}",
    Use.WINNER: _exactly(
        "winners? who_won won_by winning victor 1_st first sieger(in)? gewinner(in)? gagnante? "
        "vainqueur ganadora? vincitore winnaar vencedor vinnare zwycięzca 勝者"
    ),
    Use.RUNNER_UP: _exactly(
        "runner_up 2_nd 3_rd 4_th second third fourth zweiter dritter vierter deuxième troisième"
    ),
    Use.LOSER: _exactly(
        "loo?sers? who_lost losing lost_by beat beaten defeated verlierer(in)? perdante? "
        "last perdedora? perdente verliezer förlorare przegrany 敗者"
    ),
    Use.DRAW: _exactly("(is_)?(a_)?(drawn?|tied?) unentschieden remis empate"),
    Use.PLACE: PLACE,
    Use.SEASON: _exactly("season saison temporada stagione event tournament"),
    Use.GAME: rf"{ROUND}|^(?:#|no|nr|id)$|^"
    + one_of("game match table play partie spiel tisch partida partita mesa")
    + "(?: (?:#|id|no|nr|number|name|title))?$",
    Use.PLAYERS: _exactly("players who_played participants"),
    Use.PLAYER: f"{OPPONENT}|{_exactly('p challenger defender home away')}",
}


@lru_cache(maxsize=1000)
def words_of(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100])  # As in "playDate".
    return " ".join(WORD.findall(fold(spaced.split("(", maxsplit=1)[0] or spaced)))


def says(pattern: str, heading: str) -> bool:
    return bool(re.search(pattern, words_of(heading)))


def use_of(heading: str) -> Use | None:
    if use := next((use for use, rule in RULES.items() if says(rule, heading)), None):
        return use
    rest = re.sub(f"{WHICH}(?: name)?$", "", words_of(heading)) or heading
    return Use.PLAYER if {kind_of(rest), kind_of(heading)} & {Kind.NAME, Kind.PLAYER} else None


def ordinal(heading: str) -> int:
    """Return the place that a heading such as "Third" names, or 2 by default."""
    later = {3: "3|third|dritt|trois", 4: "4|fourth|viert|quatr"}
    return next((place for place, words in later.items() if says(words, heading)), 2)


def player_in(heading: str, members: Matcher) -> str:
    """The name in "Ida", "Ida points" or "Score (Ida)"."""
    if members.exactly(heading):
        return heading
    name = re.sub(rf"(?i)(?:['\u2019]s )?(?:{SCORE}|{PLACE})", "", heading.replace("_", " "))
    return name.strip(" -:()")


def find_header(rows: list[Row], members: Matcher) -> tuple[Row | None, int]:
    """Return the header row, or None, and the index of the first row of data.

    The header is the row above the data with the most known headings, or else the widest one.
    """
    candidates = []
    for at, row in enumerate(rows[:MAX_PREAMBLE]):
        texts = list(row.cells.values())[:MOST_COLUMNS]
        known = {use_of(text) for text in texts} - {None, Use.UNUSED}
        has_figures = any(cells.NUMBER.fullmatch(t) or cells.figures_in(t) for t in texts)
        has_date = any(map(dates.readings, texts))
        is_players = sum(bool(members.exactly(text)) for text in texts) > 1 and all(
            members.exactly(rows[at + 1].cells.get(column, ""))
            for column, text in row.cells.items()
            if rows[at + 1 :] and members.exactly(text)
        )
        if not (has_date or is_players or (has_figures and not known)):
            candidates.append((len(texts) > 1, len(known), len(texts), -at))
        elif len(texts) > 2 or len(candidates) > 9:
            break
    if not (candidates and (best := max(candidates))[0]):
        return None, next((at for at, row in enumerate(rows) if len(row.cells) > 1), 0)
    return rows[-best[-1]], 1 - best[-1]
