"""A ladder's order by docs/help/reference/ladders.md. It imports nothing of the site's."""

from tests.simulation.club.league import scorer
from tests.simulation.club.league.season import when


def of(season):
    """By entry. Whoever has left stays in `order` with no rung, since beating them still counts."""
    order, gone = [], set()
    for _, _, step, *facts in sorted(_steps(season), key=lambda step: step[:2]):
        step(order, gone, *facts)
    return {entry: rung for rung, entry in enumerate((e for e in order if e not in gone), 1)}


def _steps(season):
    opening, present = when(season.shown["started_at"]), set()
    seeds = {entry["id"]: entry["seed"] for entry in season.entries}
    for at, entry, came in season.comings:
        if at <= opening:
            (present.add if came else present.discard)(entry)
        elif came and (at, entry) in season.returns:
            yield at, 1, _return, entry, seeds, season.club.invited_at[entry] <= opening
        elif came:
            yield at, 1, _join, entry, seeds, season.club.invited_at[entry] <= opening
        else:
            yield at, 1, _leave, entry
    for entry in sorted(present, key=seeds.get):
        yield opening, 0, _put, entry, None
    logged = {when(line["at"]) for line in season.logged("entry.moved")} if season.moves else ()
    for at, entry, rung in season.moves:
        if at in logged:  # Or else they were on that rung already.
            yield at, 1, _put, entry, rung
    for table in scorer.counted(season):
        yield (
            season.counted_at.get(table["id"], when(table["result"]["ended_at"])),
            0,
            _count,
            table,
        )


def _put(order, gone, entry, rung):
    if entry in order:
        order.remove(entry)
    present = [each for each in order if each not in gone]
    is_last = rung is None or rung > len(present)
    order.insert(len(order) if is_last else order.index(present[rung - 1]), entry)


def _join(order, gone, entry, seeds, was_invited_before_the_opening):
    better = [each for each in order if each not in gone and seeds[each] < seeds[entry]]
    by_seed = was_invited_before_the_opening and entry not in order
    gone.discard(entry)
    _put(order, gone, entry, len(better) + 1 if by_seed else None)


def _return(order, gone, entry, *as_a_newcomer):
    if entry in order:
        gone.discard(entry)
    else:
        _join(order, gone, entry, *as_a_newcomer)


def _leave(order, gone, entry):
    gone.add(entry)


def _count(order, gone, table):
    places, challenger, defender = scorer.places(table), table["challenger"], table["defender"]
    if challenger is None:
        held = [at for at, entry in enumerate(order) if entry in places]
        for at, entry in zip(held, sorted((order[at] for at in held), key=places.get), strict=True):
            order[at] = entry
    elif places[challenger] < places[defender] and order.index(challenger) > order.index(defender):
        order.remove(challenger)
        order.insert(order.index(defender), challenger)
