"""Guess which columns hold scores, cards and places, by trying each on the games."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

from splendor_site.core.lists.cleaning import rank_in
from tournaments.importing.results import cells, headings
from tournaments.importing.results.draft import Draft
from tournaments.importing.results.games import Games
from tournaments.importing.results.layout import SAMPLE
from tournaments.importing.results.placing import MOST_PRESTIGE
from tournaments.importing.results.values import Use

FIGURES, MOST_TRIED = (Use.SCORE, Use.CARDS, Use.PLACE), 30


def propose(draft: Draft, repeating: list[int]) -> None:
    """Assign the columns that say who won. `repeating` ones name a player of their row again."""
    for use in FIGURES:
        if chosen := draft.used_as(use):  # Give the other seats' matching columns the same use.
            groups = _groups(draft, sorted([*chosen, *draft.free(use), *_unheaded(draft)]))
            draft.take(use, next((group for group in groups if {*chosen} <= {*group}), []))
        elif groups := _groups(draft, draft.free(use)):
            # A rank may be a rung of the ladder, so the games are also tried without it.
            group, is_sure = _best(draft, use, [*groups, []] if use is Use.PLACE else groups)
            is_sure = is_sure and (use is not Use.PLACE or _are_places(draft, group))
            draft.take(use, group, is_sure=is_sure)
    if (groups := _groups(draft, _unheaded(draft))) and not draft.tried().found:
        # If nothing else says who won, numbers in the range of Splendor scores are the scores.
        group, is_sure = _best(draft, Use.SCORE, groups)
        games = draft.tried(Use.SCORE, group)
        if (
            not any(_misfits(games))
            and 0
            < max((game.seats[0].prestige or 0 for game in games.found), default=0)
            <= MOST_PRESTIGE
        ):
            draft.take(Use.SCORE, group, is_sure=is_sure)
    _ask_about_the_rest(draft, repeating)


def tell_every_result(draft: Draft) -> bool:
    """Return whether scores or a winner column decide every game, whatever the order of names."""
    games, has_scores = draft.tried(), len(draft.used_as(Use.SCORE)) == len(draft.layout().seats)
    has_ties = any(len({*places.values()}) < len(places) for places in games.places)
    is_told = has_scores or bool(games.layout.winner_share)
    return is_told and not any(_misfits(games)) and (games.layout.is_by_seat or not has_ties)


def are_rankings(draft: Draft, columns: Collection[int]) -> bool:
    """Whether the numbers of every row could be the places of one game, such as 1, 1 and 3."""
    rows = ([row.cells.get(at, "") for at in columns] for row in draft.table.rows[:SAMPLE])
    ranks = (sorted(int(cell) for cell in row if cell.isdecimal()) for row in rows)
    return all(place <= at for row in ranks for at, place in enumerate(row, 1))


def _unheaded(draft: Draft) -> list[int]:
    return [at for at in draft.free(None) if draft.mostly(at, draft.is_figure)]


def _groups(draft: Draft, columns: list[int]) -> list[list[int]]:
    """Return the subsets of these columns that could hold a number per seat, or one per game."""
    seats, alike = draft.layout().seats, defaultdict(list)
    of_seats = {word for at in seats for word in draft.words(at)}
    for at in columns:
        words = {word for word in draft.words(at) if not re.fullmatch(r"[\da-ds]", word)}
        alike[frozenset(words - of_seats)].append(at)
    sizes = range(5) if draft.used_as(Use.PLAYERS) else {1, len(seats)}
    groups = [group for group in alike.values() if len(group) in sizes]
    is_whole = len(columns) == len(seats) and columns not in groups
    return [columns, *groups][0 if is_whole and columns else 1 : MOST_TRIED]


def _misfits(games: Games) -> tuple[int, int]:
    return len(games.problems), len(games.doubts.get("scores", ()))


def _best(draft: Draft, use: Use, groups: list[list[int]]) -> tuple[list[int], bool]:
    """Return the group that fits the games best, and whether the choice is certain.

    It is uncertain if another group fits equally well and gives other places.
    """
    if len(groups) == 1:
        return groups[0], True
    trials = [(draft.tried(use, group), group) for group in groups]
    best, chosen = min(trials, key=lambda trial: _misfits(trial[0]))
    return chosen, not any(
        group and chosen and _misfits(games) == _misfits(best)
        for games, group in trials
        if games.places != best.places
    )


def _are_places(draft: Draft, group: list[int]) -> bool:
    """Return whether these columns certainly hold places.

    A 0 together with numbers above 1 suggests points. A single column for a whole game must give
    the first player's result.
    """
    numbers = {rank_in(cell) or 0 for at in group for cell in draft.cells[at] if cell.isdigit()}
    if len(group) == 1 and len(seats := draft.layout().seats) > 1:
        own, first, *later = map(draft.words, [*group, *seats])
        if any(own & words - first for words in later) or ("winner" in own and 0 in numbers):
            return False
    is_rank = any(draft.says(at, headings.RANK) for at in group) and not draft.tried().found
    if len(group) > 1 and (is_rank or not are_rankings(draft, group)):
        return False  # They may be rungs.
    return not (0 in numbers and max(numbers) > 1)


def _alternatives(draft: Draft, repeating: list[int]) -> Iterator[tuple[Use, list[int]]]:
    yield from ((Use.WINNER, [at]) for at in repeating)
    unheaded = _unheaded(draft)
    for group in _groups(draft, unheaded):
        are_words = not draft.mostly(group[0], re.compile(r"\d").match)
        yield from ((use, group) for use in ([Use.PLACE] if are_words else FIGURES))
    yield from ((Use.GAME, [at]) for at in unheaded if draft.layout().is_by_seat)
    for at in draft.free(None):
        texts = {*draft.cells[at]}
        is_rare = sum(map(cells.is_ticked, draft.cells[at])) <= max(len(draft.table.rows) / 2, 1)
        is_flag = at in unheaded and all(rank_in(text) in {None, 0, 1} for text in texts)
        if (is_flag and is_rare) or any(map(cells.is_draw_word, texts)):
            yield Use.DRAW, [at]


def _ask_about_the_rest(draft: Draft, repeating: list[int]) -> None:
    """Mark an unused column as unsure if using it changes results and adds no faults."""
    before = None
    for use, group in islice(_alternatives(draft, repeating), MOST_TRIED):
        is_taken = any(at in draft.chosen or at in draft.unsure for at in group)
        if is_taken or draft.used_as(use):
            continue
        before, after = before or draft.tried(), draft.tried(use, group)
        is_other = after.places != before.places or after.faults < before.faults
        if after.found and after.faults <= before.faults and is_other:
            draft.take(use, group, is_sure=False)
            before = after
