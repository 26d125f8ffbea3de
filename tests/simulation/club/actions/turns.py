"""What a player does about a game that waits for them."""

import re

from tests.simulation.club.actions import players
from tests.simulation.club.actions.choosing import on_turn
from tests.simulation.club.times import SECOND
from tests.support.email_board import choose

BAD_MOVES = ["take red red red", "buy 999", "take gold", "reserve deck 7"]
PLANS = ["take red red else reserve deck 1 then take blue blue", "buy 301", "take gold"]


@on_turn(weight=62)
def move(club, person, prompt):
    if prompt.takes_replies and club.chance(person.likes_replying):
        _by_reply(club, person, prompt)
    else:
        _by_page(club, person, prompt)


@on_turn(weight=8)
def move_and_plan(club, person, prompt):
    """By tapping a card, which may have gone by then, or by typing."""
    _by_page(club, person, prompt)
    if not club.site.is_down:
        text = club.dice.choice([f"save for {club.site.card_on(prompt.link)}", *PLANS])
        answer = club.site.post(f"{prompt.link.partition('?')[0]}plan/", plan=text)
        assert answer.status_code in {302, 400}, answer.status_code
        club.note(
            "plans" if answer.status_code == 302 else "cannot plan",
            text,
            person=person,
            game=prompt.game,
        )


@on_turn(weight=6)
def go_through_all_games(club, person, prompt):
    """By the player's link in the mail, which an address left behind has ended."""
    own = prompt.letter and re.search(r"/turns/link/[^/]+/", prompt.letter.text)
    if not own or club.site.is_down:
        return move(club, person, prompt)
    game, waiting = prompt.game, club.site.dashboard(person)
    while game in waiting and (board := club.site.board(waiting.pop(game)))[1]:
        answer = club.site.post(f"{own[0]}{game}/?onward", turn=board[0], move=board[1])
        if answer.status_code == 404:
            return move(club, person, prompt)
        club.note("moves and is led on", board[1], person=person, game=game)
        game = int(answer.url.split("/")[4])
    return None


@on_turn(weight=6)
def reply_for_all_games(club, person, prompt):
    """The email has only its own game's board, so they open its links to see the others."""
    letter, is_turn = prompt.letter, prompt.takes_replies and prompt.letter.kind == "turn"
    if not is_turn or person.confirms_moves or club.site.is_down:
        return move(club, person, prompt)
    others = letter.other_games
    moves = {game: text for game in others if (text := club.site.board(letter.link(game))[1])}
    if not moves:
        return move(club, person, prompt)
    moves[prompt.game] = choose(letter.board(prompt.game))
    text = "\n".join(f"game {game}: {text}" for game, text in moves.items())
    club.note("replies for several games", person=person)
    return club.inlet.reply(person, letter, text, prompt.game, plays=True, is_from_board=True)


@on_turn(weight=6)
def move_and_leave_the_board_open(club, person, prompt):
    """With nobody in front of it, so that the mail which it puts off is needed."""
    _by_page(club, person, prompt)
    if not club.site.is_down:
        club.note("leaves the board open", person=person, game=prompt.game)
        club.site.post(f"{prompt.link.partition('?')[0]}in-view/")


@on_turn(weight=6)
def put_off(club, person, prompt):
    person.prompts[prompt.game] = prompt


@on_turn(weight=10)
def forget(club, person, prompt):
    club.note("forgets it until the next mail", person=person, game=prompt.game)


@on_turn(weight=6)
def let_it_run_out(club, person, prompt):
    person.set_aside[prompt.game] = prompt.turn
    club.note("lets it run out", person=person, game=prompt.game)


@on_turn(weight=9)
def answer_at_the_last_moment(club, person, prompt):
    if not (prompt.takes_replies and prompt.game in prompt.letter.deadlines):
        return move(club, person, prompt)
    person.set_aside[prompt.game] = prompt.turn
    club.note("waits for the last moment", person=person, game=prompt.game)
    at = prompt.letter.deadlines[prompt.game] - club.dice.randint(1, 14) * SECOND
    return club.agenda.at(at, _by_reply, club, person, prompt)


@on_turn(weight=5)
def type_a_bad_move(club, person, prompt):
    if not prompt.takes_replies:
        return move(club, person, prompt)
    club.note("types a bad move", person=person, game=prompt.game)
    text = club.dice.choice(BAD_MOVES)
    return club.inlet.reply(person, prompt.letter, text, prompt.game, needs_answer=True)


@on_turn(weight=3)
def go_away_instead(club, person, prompt):
    players.go_on_holiday(club, person, prompt)
    put_off(club, person, prompt)


def _by_reply(club, person, prompt):
    """They go by the email alone, so they cannot know whether it is out of date."""
    text = choose(prompt.letter.board(prompt.game))
    person.set_aside.pop(prompt.game, None)
    nature = {"needs_answer" if person.confirms_moves else "plays": True}
    club.inlet.reply(person, prompt.letter, text, prompt.game, is_from_board=True, **nature)


def _by_page(club, person, prompt):
    if club.site.is_down:
        put_off(club, person, prompt)
        return
    turn, text = club.site.board(prompt.link)
    if text:
        club.note("moves by the page", text, person=person, game=prompt.game)
        answer = club.site.post(prompt.link, turn=turn, move=text)
        assert answer.status_code == 302, answer.status_code
