"""All that one life consists of."""

import random
from datetime import UTC, datetime

from tests.simulation.club.inlet import Inlet
from tests.simulation.club.ledger import Ledger, Note
from tests.simulation.club.relay import Relay
from tests.simulation.club.setups import Setup
from tests.simulation.club.site import Site
from tests.simulation.club.times import DAY, HOUR, SECOND, Agenda

EARLIEST = datetime(2030, 1, 1, tzinfo=UTC)


class Club:
    drawn, flags = Setup.drawn, "--tell"

    def __init__(self, seed, traveller, errors, **fixed):
        self.seed, self.dice, self.errors = seed, random.Random(seed), errors
        self.fixed = fixed
        self.setup = self.drawn(seed, self.dice)._replace(**fixed)
        self.founded_at = EARLIEST + self.dice.randrange(365 * DAY // SECOND) * SECOND
        self.calm_at = self.founded_at + self.setup.eventful  # Later, if a fault outlasts it.
        self.agenda, self.ledger = Agenda(traveller, self.founded_at), Ledger()
        self.relay, self.inlet, self.site = Relay(self), Inlet(self), Site(self)
        self.players, self.staff, self.organizer, self.season = [], None, None, None

    @property
    def now(self):
        return self.agenda.now

    @property
    def everyone(self):
        return list(dict.fromkeys([*self.players, self.organizer, self.staff]))

    def owner_of(self, address):
        return next((each for each in self.everyone if address in each.addresses), None)

    def chance(self, odds):
        return self.dice.random() < odds

    def note(self, what, detail="", *, person=None, game=None, at=None):
        self.ledger.counts[what] += 1
        self.ledger.notes.append(Note(at or self.now, what, detail, person, game))

    def once_up(self, action, *args):
        """For what somebody tries until the site answers."""
        if self.site.is_down:
            self.agenda.after(3 * HOUR, self.once_up, action, *args)
        else:
            action(*args)
