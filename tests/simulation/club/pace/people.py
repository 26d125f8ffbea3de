"""Members who deal with all that they know to be waiting, whenever they look."""

import random
from contextlib import suppress
from zoneinfo import ZoneInfo

from games import bots, plans, rules
from games.bots.easy_player import wishes_of
from splendor_site.accounts.services import people
from tests.simulation.club.people import Person
from tests.simulation.club.times import DAY
from tests.support.email_board import read_board
from tournaments.pace import Looks

LOOKS = {Looks.MIXED: [6, 3, 3, 1], Looks.OFTEN: [6, 3], Looks.DAILY: [1]}
ZONE = ZoneInfo("Europe/London")


class OwnDice:
    """So that a person looks at the same times in two lives that are to be compared."""

    def __init__(self, club, name):
        self._club, self.dice = club, random.Random(f"{club.seed} {name}")

    def __getattr__(self, name):
        return getattr(self._club, name)


def gather(club, count, looks, look):
    """Half of them reply to mail, and half tap its link."""
    kinds = [(each, replies) for replies in (0, 1) for each in LOOKS[looks]]
    habits = [kinds[number % len(kinds)] for number in range(count)]
    random.Random(club.seed).shuffle(habits)
    for number, (looks_a_day, replies) in enumerate(habits):
        name, taken = f"P{number}", [(club.now, "every")]
        person = Person(name, [f"p{number}@example.org"], ZONE, looks_a_day, replies, False, taken)
        people.account_for(person.addresses[0], people.Profile(name, ZONE.key))
        person.plan_day(OwnDice(club, name), club.now.astimezone(ZONE).date() - DAY, look)
        yield person


def take_turns(club, person, *, is_planner):
    """Who replies knows only of the games that a mail has shown. Who taps is led through all."""
    letters, person.unread = person.unread, []
    shown = {game: each for each in letters if each.asks_for_move for game in each.games}
    if person.likes_replying:
        for game, letter in shown.items():
            if not letter.board(game):  # A long digest has only a link for its last games.
                _move_by_page(club, letter.link(game), is_planner)
                continue
            view = read_board(letter.board(game))
            text = _choice(view, is_planner)
            if is_planner and (saving := _next_saving(view, text)):
                text += f"\nplan {saving}"
            club.inlet.reply(person, letter, text, game, plays=True, is_from_board=True)
        return
    while shown and (waiting := club.site.dashboard(person)):
        for link in waiting.values():
            _move_by_page(club, link, is_planner)


def _move_by_page(club, link, is_planner):
    if not (seen := club.site.sight(link)).your_turn:
        return
    text = _choice(seen.view, is_planner)
    answer = club.site.post(link, turn=seen.game.turn, move=text)
    assert answer.status_code == 302, (text, answer.status_code)
    if is_planner and (saving := _next_saving(seen.view, text)):
        club.site.post(f"{link}plan/", plan=saving, turn=seen.game.turn + len(seen.seats))


def _choice(view, is_planner):
    return (is_planner and _saving(view)) or rules.write_move(bots.easy(view))


def _saving(view):
    """The plan for the card that the easy bot is saving for, if it is."""
    if plans.Plan(stop_at=plans.NEAR_THE_END).is_stopped_by(view):
        return None
    if isinstance(bots.easy(view).action, rules.Take):
        plan = plans.Plan().then(plans.SaveFor(wishes_of(view)[0]))
        with suppress(plans.HandedBack):
            plans.decide(plan, view)
            return str(plan)
    return None


def _next_saving(view, text):
    """After a move that began no plan."""
    return None if plans.saves(text) else _saving(plans.project(plans.read(text), view).view)
