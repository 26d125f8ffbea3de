"""The turn email on a phone, with all of its CSS and with only what classic Outlook keeps."""

import pytest

from games import rules
from games.models import Game
from tests.support.games import play, sensible_move
from tests.support.mail_css import as_in_outlook
from tests.support.page_checks import AXE, SIDEWAYS, Axe

BOTTOM = "(all) => Math.max(...all.map((each) => each.getBoundingClientRect().bottom))"


def reserve(game):
    view = rules.view(game.position(), game.to_move)
    moves = [move for move in rules.legal_moves(view) if isinstance(move.action, rules.Reserve)]
    return rules.write_move(moves[-1]) if moves else sensible_move(game)


@pytest.fixture(params=[0, 14, 30], ids=["opening", "early", "late"])
def html(request, season, deliver, reply_address):
    """A league's turn email, in which both players have reserved cards."""
    turns = request.param
    contest = season("swiss", ["Ada", "Ben"], online=True)
    contest.start()
    game = Game.objects.get()
    for choose in [sensible_move] * turns + [reserve] * 6:
        game = play(game, choose(game))
    return deliver()[-1].alternatives[0].content


@pytest.fixture
def phone(chromium):
    page = chromium.new_page(viewport={"width": 390, "height": 800})
    yield page
    page.close()


@pytest.mark.parametrize("client", [str, as_in_outlook], ids=["whole", "outlook"])
def test_the_first_screen_has_the_whole_game_in_either_theme(phone, html, client):
    phone.set_content(client(html))
    assert phone.locator(".heading").inner_text().startswith("The Club · Winter · Game")
    assert phone.locator(".cloth .card").count() == 12
    assert phone.locator(".heading, .cloth, .holdings").evaluate_all(BOTTOM) <= 800
    assert phone.locator(".letter").evaluate_all(BOTTOM) < 1100
    assert phone.evaluate(SIDEWAYS) == 0
    phone.evaluate(Axe().axe_script)
    for theme in ("light", "dark"):
        phone.emulate_media(color_scheme=theme)
        # axe takes an unset background for white, so give it the one that the browser paints.
        phone.evaluate("document.body.style.background = 'Canvas'")
        assert phone.evaluate(AXE, {"runOnly": ["color-contrast"]}) == []
