"""Guess the use of each column of a results sheet, starting with dates and players."""

import re

from splendor_site.core.lists.cleaning import rank_in
from tournaments.importing.results import cells, dates, headings, score_columns
from tournaments.importing.results.draft import Draft
from tournaments.importing.results.layout import AND, NAMES, SAMPLE, Layout
from tournaments.importing.results.placing import MOST_PRESTIGE
from tournaments.importing.results.values import Use

LABELS = (None, Use.DATE, Use.GAME, Use.SEASON, Use.UNUSED)
SEATS = (Use.PLAYER, Use.PLAYERS, Use.RUNNER_UP, Use.LOSER, Use.OWN_SCORE, Use.OWN_PLACE)


def propose(draft: Draft) -> Draft:
    """Give a use to the columns that the organizer has not chosen one for."""
    _labels(draft)
    unheaded = [at for at in draft.free(None) if _names_members(draft, at)]
    unheaded += _headed_names(draft)
    if not draft.used_as(Use.PLAYER, Use.PLAYERS, Use.RUNNER_UP, Use.LOSER):
        _columns_of_players(draft, needs_member=bool(unheaded))
    has_seats = bool(draft.used_as(*SEATS, Use.WINNER))
    draft.take(Use.PLAYER, unheaded, is_sure=False)
    lists = [
        at
        for at in unheaded
        if draft.mostly(at, lambda c: _parts(c)[2:] and not draft.members.exactly(c))
    ]
    draft.take(Use.PLAYERS, lists, is_sure=False)
    repeating = []
    for at in sorted(unheaded, reverse=True):
        if _repeats_a_player(draft, at) or draft.used_as(Use.OWN_SCORE, Use.OWN_PLACE):
            draft.take(Use.UNUSED, [at])
            repeating.append(at)
    _losers(draft)
    score_columns.propose(draft, repeating)
    if unheaded and not has_seats and score_columns.tell_every_result(draft):
        draft.unsure -= {*unheaded} - {*repeating}
    return draft


def _labels(draft: Draft) -> None:
    """Assign the columns for the date, the title, the link, the season, draws and game numbers."""

    def take_first(use: Use, columns: list[int]) -> None:
        draft.take(use, [] if draft.used_as(use) else columns[:1])

    if not draft.used_as(Use.DATE):
        _date(draft)
    words = draft.free(*LABELS, Use.PLAYER)
    take_first(Use.TITLE, [c for c in words if any(map(cells.SPLENDOR.fullmatch, draft.cells[c]))])
    take_first(
        Use.LINK, [at for at in draft.free(*LABELS) if any(map(cells.LINK.match, draft.cells[at]))]
    )
    take_first(Use.SEASON, draft.free(Use.SEASON))
    take_first(Use.DRAW, draft.free(Use.DRAW))
    for at in draft.free(Use.GAME):
        if draft.mostly(at, re.compile(r"\D{3,}").fullmatch) and not draft.says(at, headings.ROUND):
            draft.take(Use.TITLE, [at], is_sure=draft.mostly(at, cells.SPLENDOR.search))
        else:
            draft.take(Use.GAME, [at])


def _date(draft: Draft) -> None:
    """Assign the date column, preferring the day of play. Mark it unsure if equal ones disagree."""

    def demerit(at: int) -> tuple[bool, ...]:
        is_other = draft.says(at, "stamp|submit|challeng|start|creat|enter")
        return is_other, not draft.says(at, "play|end|finish"), draft.hints[at] is not Use.DATE

    dated = sorted(
        (at for at in draft.free(*LABELS) if draft.mostly(at, dates.readings)), key=demerit
    )
    best = [at for at in dated if demerit(at) == demerit(dated[0])]
    days = {str([*map(dates.readings, draft.cells[at][:SAMPLE])]) for at in best}
    headed = [
        at
        for at in draft.free(Use.DATE)
        if draft.cells[at] and not draft.mostly(at, cells.outcome_in)
    ]
    draft.take(Use.DATE, (best or headed)[:1], is_sure=len(days) < 2)


def _names_members(draft: Draft, at: int) -> bool:
    """Whether a cell names a member, or most cells seem to."""
    parts = (part for cell in draft.cells[at][:SAMPLE] for part in _parts(cell))
    is_named = any(map(draft.members.exactly, parts))
    return not draft.mostly(at, draft.is_figure) and (
        is_named or draft.mostly(at, lambda cell: len(cell) < 80 and draft.members.knows(cell))
    )


def _parts(cell: str) -> list[str]:
    """Return the cell, followed by the items that it lists unless it looks like a sentence."""
    parts = [part.strip() for each in AND.split(cell[:400]) for part in each.split(",")]
    return [cell, *parts] if all(len(part.split()) < 5 for part in parts) else [cell]


def _headed_names(draft: Draft) -> list[int]:
    """Assign the name columns that have a known heading.

    Returns the columns headed "First" that may only say who began, to be treated as unheaded.
    """
    for at in draft.free(*NAMES):
        if not draft.mostly(at, draft.is_figure):
            draft.take(draft.hints[at] or Use.PLAYER, [at])
        elif draft.hints[at] is Use.WINNER and not draft.says(at, headings.ORDINAL):
            draft.hints[at] = Use.PLACE  # It is ticked, or gives the winner's seat.
    guessed = [at for at in draft.used_as(Use.WINNER) if at not in draft.chosen]
    ordinals = [at for at in guessed if draft.says(at, headings.ORDINAL)]
    winners, later = {*draft.used_as(Use.WINNER)} - {*ordinals}, draft.used_as(Use.RUNNER_UP)
    if ordinals and later and winners and _repeats_a_player(draft, min(winners)):
        draft.take(Use.PLAYER, ordinals + later)  # They give the order of play.
    elif winners or not later:
        draft.take(Use.UNUSED, ordinals)
        return ordinals
    return []


def _columns_of_players(draft: Draft, *, needs_member: bool) -> None:
    """Assign columns of numbers headed by a player's name. A non-member's is marked unsure."""
    found, cards = {}, draft.free(Use.CARDS)
    for at in draft.free(None, Use.SCORE, Use.PLACE, Use.CARDS):
        name = headings.player_in(draft.headings[at], draft.members)
        is_member = at not in cards and draft.members.knows(name)
        is_high = draft.mostly(at, lambda cell: (rank_in(cell) or 0) > MOST_PRESTIGE)
        is_name = name and headings.use_of(name) in {None, Use.CARDS} and not is_high
        if draft.mostly(at, draft.is_figure) and (is_member or is_name):
            found[at] = is_member
    if len(cards) > 1:  # One alone may be a surname.
        found = {at: is_member for at, is_member in found.items() if at not in cards}
    chosen = draft.used_as(Use.OWN_SCORE, Use.OWN_PLACE)
    if not (chosen or any(found.values()) or (len(found) > 1 and not needs_member)):
        return
    sure = [at for at in found if found[at]] or found
    ranks = {rank_in(cell) for at in sure for cell in draft.cells[at]} - {None}
    are_places = ranks <= {1, 2, 3, 4} and score_columns.are_rankings(draft, sure)
    use = Use.OWN_PLACE if are_places or ranks <= {0, 0.5, 1} else Use.OWN_SCORE
    for at, is_member in found.items():
        draft.take(draft.uses[chosen[0]] if chosen else use, [at], is_sure=is_member)


def _repeats_a_player(draft: Draft, column: int) -> bool:
    """Whether most of its cells name someone who is in another column of that row."""
    seats = dict.fromkeys(draft.used_as(*NAMES), Use.PLAYERS) | {column: Use.WINNER}
    return Layout(draft.table, seats, draft.members).winner_share > 1 / 2


def _losers(draft: Draft) -> None:
    """If the winner is never among the other names, those are the losers."""
    players = draft.used_as(Use.PLAYER, Use.PLAYERS)
    if len(players) == 1 and draft.used_as(Use.LOSER) and _repeats_a_player(draft, players[0]):
        draft.take(Use.UNUSED, players)  # Such as whoever filled in the form.
    elif draft.used_as(Use.WINNER) and not draft.layout().winner_share:
        for at in players:
            draft.take(Use.LOSER, [at], is_sure=draft.says(at, headings.OPPONENT))
