"""Faults of the site's own, in getting mail out."""

from tests.simulation.club.faults import wordings
from tests.simulation.club.faults.striking import fault
from tests.simulation.club.relay import Stage, Trouble, Whose
from tests.simulation.club.times import DAY, HOUR, MINUTE


def _for_everyone(club, stage, said, status=""):
    with club.relay.having(Trouble(stage, Whose.SITE, said.format, status=status)):
        yield said


def _any_stage(club):
    by_smtp = [Stage.RCPT, Stage.DATA, Stage.BOUNCE]
    return club.dice.choice(by_smtp if club.setup.sends_by == "smtp" else [Stage.BOUNCE])


@fault(lasts=(10 * MINUTE, 9 * DAY), weight=2)
def site_down(club):
    with club.site.down():
        yield


@fault(weight=1.5, sends_by="smtp")
def smtp_down(club):
    yield from _for_everyone(club, Stage.CONNECT, "Connection refused")


@fault(sends_by="smtp")
def wrong_password(club):
    yield from _for_everyone(club, Stage.LOGIN, "535 5.7.8 Username and Password not accepted")


@fault(sends_by="smtp")
def refusal_at_rcpt(club):
    yield from _for_everyone(club, Stage.RCPT, club.dice.choice(wordings.AT_RCPT))


@fault(lasts=(HOUR, 14 * DAY), sends_by="smtp")
def refusal_at_data(club):
    yield from _for_everyone(club, Stage.DATA, club.dice.choice(wordings.AT_DATA))


@fault(weight=1.5, sends_by="smtp")
def gmail_accepts_and_bounces(club):
    status, said = club.dice.choice(wordings.FROM_GMAIL)
    yield from _for_everyone(club, Stage.BOUNCE, said, status)


@fault(weight=0.5, sends_by="smtp")
def relay_calls_every_address_dead(club):
    yield from _for_everyone(club, Stage.RCPT, club.dice.choice(wordings.NO_SUCH_USER)[1])


@fault(weight=1.5)
def refusal_in_random_words(club):
    status, said = wordings.random_words(club.dice)
    yield from _for_everyone(club, _any_stage(club), said, status)


@fault(lasts=(HOUR, 8 * DAY))
def refusal_in_new_words_each_time(club):
    def says(address):
        return wordings.random_words(club.dice)[1].format(address)

    with club.relay.having(Trouble(_any_stage(club), Whose.SITE, says, status="5.0.0")):
        yield


@fault(weight=3, sends_by="api")
def provider_down(club):
    said = club.dice.choice(["500 Internal error", "401 Bad token", "429 Slow down"])
    yield from _for_everyone(club, Stage.API, said)


@fault(lasts=(HOUR, 10 * DAY), weight=3, sends_by="api")
def provider_refuses_one_mail(club):
    chosen = []

    def hits(letter):
        chosen.append(letter.headers["X-Splendor-Mail"])
        return chosen[-1] == chosen[0]

    with club.relay.having(Trouble(Stage.API, Whose.UNCLEAR, "400 Invalid request".format, hits)):
        yield
