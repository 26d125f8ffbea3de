"""Which whim strikes, and whether its request is sent once, twice or late."""

WHIMS = {}
ENTERING, PLAYING, SIGNED_OFF = {"entering"}, {"playing"}, {"signed_off"}
RUNNING = {"playing", "played_out"}
OPEN, UNSIGNED = ENTERING | RUNNING, RUNNING | {"closed"}
STARTED = UNSIGNED | SIGNED_OFF
ALWAYS = ENTERING | STARTED
OUT_OF_PLACE, TWICE, LATE = 0.12, 0.1, 0.08


def whim(weight, during, fits=lambda season: True):
    """For `function(club, season)`, which returns a Deed, or True once it has acted by itself.

    It returns None if it finds nothing to act on. Now and then it strikes where it does not fit.
    """

    def register(function):
        WHIMS[function] = weight, during, fits
        return function

    return register


def on_a_ladder(season):
    return season.is_ladder


def in_rounds(season):
    return not season.is_ladder


def one_of(club, things):
    return club.dice.choice(things) if things else None


def rather(club, things, suits):
    """Mostly one that suits."""
    return one_of(club, things if club.chance(0.05) else [each for each in things if suits(each)])


class Mood:
    """Each life has a few favourite whims, since most faults need the same ones to meet."""

    def __init__(self, club):
        self._club, self._unsent = club, []
        self._zeal = {each: club.dice.choice([0.2, 1, 1, 5]) for each in WHIMS}
        self._zeal |= {each: 30 for each in WHIMS if each.__name__ == club.setup.favourite}

    def strike(self, season):
        club = self._club
        if self._unsent and club.chance(0.25):
            club.note("a request comes late")
            club.send(self._unsent.pop(0))
        elif (deed := self._choose(season)) is True:
            pass
        elif club.chance(LATE):
            self._unsent.append(deed)
        else:
            club.send(deed)
            if club.chance(TWICE):
                club.note("a request comes twice")
                club.send(deed)

    def strike_favourite(self, season):
        """Whether or not the season's stage calls for it."""
        club = self._club
        [favourite] = (each for each in WHIMS if each.__name__ == club.setup.favourite)
        if (deed := favourite(club, season)) not in (None, True):
            club.send(deed)

    def send_what_is_left(self):
        for deed in self._unsent:
            self._club.send(deed)

    def _choose(self, season):
        club = self._club
        anywhere = club.chance(OUT_OF_PLACE)
        weights = {
            each: weight * self._zeal[each]
            for each, (weight, during, _) in WHIMS.items()
            if anywhere or season.stage in during
        }
        while True:
            [each] = club.dice.choices(list(weights), list(weights.values()))
            fits = WHIMS[each][2]
            if (anywhere or fits(season)) and (deed := each(club, season)):
                return deed
            del weights[each]
