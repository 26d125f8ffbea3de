"""A look at one's mailbox."""

from tests.simulation.club.actions import choosing, players
from tests.simulation.club.people import Prompt

LOOKS_WHILE_AWAY = 0.05


def look(club, person):
    if person.is_away(club.now) and not club.chance(LOOKS_WHILE_AWAY):
        return
    letters, person.unread = person.unread, []
    for letter in letters:
        _read(club, person, letter)
    if person.takes_no_mail and not club.site.is_down and club.chance(1 / person.looks_a_day):
        for game, link in club.site.dashboard(person).items():
            person.prompts[game] = Prompt(game, link, club.site.board(link)[0])
    prompts, person.prompts = person.prompts, {}
    for prompt in prompts.values():
        if prompt.letter and prompt.letter.asks_to_confirm:
            _confirm(club, person, prompt)
        elif prompt.turn is None or prompt.turn != person.set_aside.get(prompt.game):
            choosing.take_turn(club, person, prompt)


def _read(club, person, letter):
    if letter.kind == "invitation":
        players.consider_invitation(club, person, letter)
    elif letter.kind == "result":
        person.prompts.pop(letter.games[0], None)
        person.links.pop(letter.games[0], None)
    elif letter.asks_for_move or letter.asks_to_confirm:
        for game in letter.games:
            person.prompts[game] = Prompt(game, letter.link(game), letter.round(game), letter)
            if letter.asks_for_move:
                person.links[game] = letter.link(game)


def _confirm(club, person, prompt):
    if club.site.is_down or club.chance(0.6):
        club.note("confirms by reply", person=person, game=prompt.game)
        club.inlet.reply(person, prompt.letter, "yes", prompt.game, plays=True)
    else:
        club.note("confirms by the link", person=person, game=prompt.game)
        club.site.post(prompt.link)
