"""A life, or the part of it that a complaint is about, in words."""

from tests.simulation.club.times import HOUR

LEAD_IN, LONGEST, MOST_COMPLAINTS = HOUR, 80, 3


def story(club):
    return "\n".join([str(club.setup), *map(str, _in_order(club))])


def report(club, complaints):
    fixed = "".join(f" --set {name}={_word(value)}" for name, value in club.fixed.items())
    again = f"make simulate ARGS='{club.seed} {club.flags}{fixed}'"
    lines = [f"Life {club.seed} failed. For its whole story: {again}", str(club.setup)]
    for name, complaint in complaints[:MOST_COMPLAINTS]:
        lines += ["", f"{name}: {complaint.said}", *_trace(club, complaint)]
    return "\n".join(lines)


def _word(value):
    """Write a setting as one word that a shell leaves alone."""
    return ",".join(map(str, value)) if isinstance(value, tuple) else value


def _in_order(club):
    return sorted(club.ledger.notes, key=lambda note: note.at)


def _trace(club, complaint):
    since = (complaint.since or complaint.at) - LEAD_IN
    lines, previous = [], None
    for note in _in_order(club):
        is_then = since <= note.at or note.what.startswith(("fault", "takes mail"))
        if not (is_then and note.at <= complaint.at and _concerns(note, complaint)):
            continue
        if note[1:] != previous:
            lines.append(f"  {note}")
        elif not lines[-1].endswith(" (and again)"):
            lines[-1] += " (and again)"
        previous = note[1:]
    half = LONGEST // 2
    return lines if len(lines) <= LONGEST else [*lines[:half], "  ...", *lines[-half:]]


def _concerns(note, complaint):
    if note.person and complaint.person:
        return note.person is complaint.person or (note.game and note.game == complaint.game)
    return not (note.game and complaint.game) or note.game == complaint.game
