"""Describe moves, log entries and the result of a game in sentences."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import rules
from games.models import LogEntry, Seat, Via
from games.presenting import words
from games.selectors import Sight


class Line(NamedTuple):
    """A sentence with a `{name}` placeholder, so that HTML and text can each escape the name."""

    pattern: str
    name: str

    def __str__(self) -> str:
        return self.pattern.format(name=self.name)


def tell(seen: Sight, entries: Iterable[LogEntry]) -> list[Line]:
    return [line(seen, entry) for entry in entries]


def line(seen: Sight, entry: LogEntry) -> Line:
    seat = None if entry.seat is None else seen.seats[entry.seat]
    name = "" if seat is None else _("You") if seat == seen.you else seat.name
    return told(entry, name)


def told(entry: LogEntry, name: str) -> Line:
    return Line(" ".join(_sentences(entry)), name)


def prospect(move: rules.Move, effects: rules.Effects) -> str:
    """Describe what a move would gain and cost if it were played."""
    gains = [words.tokens(effects.gained)] if any(effects.gained) else []
    if isinstance(move.action, rules.Buy | rules.Reserve):
        gains.insert(0, words.card(move.action.card))
    elif isinstance(move.action, rules.ReserveDeck):
        gains.insert(0, _("an unseen card"))
    if effects.noble:
        gains.append(_("noble %(noble)s") % {"noble": effects.noble.id})
    spent = tuple(map(sum, zip(effects.paid, effects.returned, strict=True)))
    facts = {"gains": words.listed(gains) or _("nothing"), "spent": words.tokens(spent)}
    return _("You would get %(gains)s, and give %(spent)s.") % facts


def advice(move: rules.Move, effects: rules.Effects) -> str:
    """Describe a move as an instruction, such as "Take 2 red"."""
    match move.action:
        case rules.Take(tokens):
            said = [_("Take %(tokens)s.") % {"tokens": words.tokens(tokens)}]
        case rules.Reserve(card):
            said = [_("Reserve %(card)s.") % {"card": words.card(card)}]
        case rules.ReserveDeck(level):
            said = [_("Reserve an unseen level %(level)s card.") % {"level": level}]
        case rules.Buy(card):
            facts = {"card": words.card(card), "tokens": words.tokens(effects.paid)}
            said = [_("Buy %(card)s for %(tokens)s.") % facts]
        case rules.Pass():
            said = [_("Pass.")]
    if any(effects.returned):
        said.append(_("Give back %(tokens)s.") % {"tokens": words.tokens(effects.returned)})
    if effects.noble:
        said.append(_("Noble %(noble)s comes.") % {"noble": effects.noble.id})
    return " ".join(said)


def ending(seen: Sight, outcome: rules.Outcome) -> str:
    if (ruling := seen.ruling) is None:
        if outcome.termination is rules.Termination.STOPPED and _only_bots_stayed(seen):
            return _("Only bots were left, so the game was scored after an equal number of turns.")
        return _own_ending(outcome)
    by_place = sorted(zip(ruling.scores, seen.seats, strict=False), key=lambda pair: pair[0][0])
    forfeit = _("forfeit")
    marks = [f"{seat} {forfeit if out else points}" for (_at, points, _n, out), seat in by_place]
    if ruling.is_order_only:
        marks = [f"{place}. {seat}" for (place, *_figures), seat in by_place]
    lead = (
        _("Its players reported: %s.") if ruling.is_reported else _("An organizer has ruled: %s.")
    )
    said = lead % ", ".join(marks) if marks else _("It is void.")
    return " ".join([said, _("The reason: %s") % ruling.reason]) if ruling.reason else said


def _only_bots_stayed(seen: Sight) -> bool:
    stayed = [seat for seat in seen.seats if not seen.view.hands[seat.index].left]
    return seen.game.terms.is_casual and all(seat.bot for seat in stayed)


def _own_ending(outcome: rules.Outcome) -> str:
    return {
        rules.Termination.PRESTIGE: _("The round ended with a player on 15 prestige or more."),
        rules.Termination.ALL_PASSED: _("Nobody had a move left."),
        rules.Termination.ROUND_LIMIT: _("The game reached its limit of 100 rounds."),
        rules.Termination.LAST_PLAYER: _("Only one player was left."),
        rules.Termination.STOPPED: _(
            "Its round or season came to an end, so the game was stopped, "
            "and scored after an equal number of turns."
        ),
    }[outcome.termination]


def verdict(seen: Sight, outcome: rules.Outcome) -> Line:
    line = _verdict(seen, [seen.seats[index] for index in outcome.winners])
    if (ruling := seen.game.ruling) is None:
        return line
    how = _("%s, as reported") if ruling.is_reported else _("%s, by a ruling")
    return line._replace(pattern=how % line.pattern)


def _verdict(seen: Sight, winners: list[Seat]) -> Line:
    if not winners:
        return Line(_("Nobody won"), "")
    if len(winners) > 1:
        return Line(_("{name} share the win"), words.listed(winners))
    return Line(_("You won") if winners == [seen.you] else _("{name} won"), winners[0].name)


def _sentences(entry: LogEntry) -> list[str]:
    said = _entry_sentences(entry)
    if entry.unreachable:
        said.append(_("{name} could not be reached by mail."))
    return said


def _entry_sentences(entry: LogEntry) -> list[str]:
    late = entry.via == Via.TIMEOUT
    match rules.read_entry(entry.move):
        case rules.Move() as move:
            said = _move(move.action, rules.Effects.from_json(entry.effects or {}))
            if late:
                said.append(_("(Played automatically: time ran out.)"))
            if entry.via == Via.PLAN:
                said.append(_("(As planned.)"))
            return said
        case rules.Leave():
            return [_("{name} ran out of time and left.") if late else _("{name} left the game.")]
        case rules.StandIn():
            if late:
                return [_("{name} ran out of time, and a bot plays on in that seat.")]
            return [_("{name} left, and a bot plays on in that seat.")]
        case rules.End():
            return [_("The game was stopped.")]


def _move(action: rules.Action, effects: rules.Effects) -> list[str]:
    said = [_action(action, effects)]
    if isinstance(action, rules.Reserve | rules.ReserveDeck) and any(effects.gained):
        said.append(_("It came with 1 gold."))
    if any(effects.returned):
        said.append(_("Back to the bank: %(tokens)s.") % {"tokens": words.tokens(effects.returned)})
    if effects.noble:
        said.append(_("Noble %(noble)s brought 3 prestige.") % {"noble": effects.noble.id})
    return said


def _action(action: rules.Action, effects: rules.Effects) -> str:
    match action:
        case rules.Take(tokens):
            return _("{name} took %(tokens)s.") % {"tokens": words.tokens(tokens)}
        case rules.Reserve(card):
            return _("{name} reserved %(card)s.") % {"card": words.card(card)}
        case rules.ReserveDeck(level):
            return _("{name} reserved an unseen level %(level)s card.") % {"level": level}
        case rules.Buy(card):
            facts = {"card": words.card(card), "tokens": words.tokens(effects.paid)}
            return _("{name} bought %(card)s for %(tokens)s.") % facts
        case rules.Pass():
            return _("{name} passed.")
