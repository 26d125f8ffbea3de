"""Read the board from the text part of an email, and choose a move from that alone."""

import re

from games import bots, rules

TOKENS = r"none|\d+ \w+(?:, \d+ \w+)*"
CARD = rf"Card (\d+): (\w+)(?:, (\d) prestige)?.*\n  costs ({TOKENS})|A hidden level (\d) card"
HAND = (
    rf"(?m)^.+: (\d+) prestige( \(out of the game\))?\nTokens \(\d+/10\): ({TOKENS})\n"
    rf"Bonuses: ({TOKENS})$((?:\n.+)*)"
)
LEVEL = r"(?m)^LEVEL (\d) \((\d+) in the deck\)((?:\n.+)*)"
NOBLES = r"(?m)^NOBLES \((\d) prestige each.*((?:\n.+)*)"


def suggested(text):
    return re.search(r'"((buy|take|reserve) .+?|pass)"', text)[1]


def choose(text):
    """Return the easy bot's move for the board in this text."""
    return rules.write_move(bots.easy(read_board(text)))


def has_board(text):
    return "\nBANK\n" in text


def read_board(text):
    """Return the one board in this text as a view in which the reader has seat 0 and is to move.

    Every cost and count is the email's own. Nothing is looked up by a card's id.
    """
    levels = sorted(re.findall(LEVEL, text))
    return rules.View(
        you=0,
        turn=0,
        round=0,
        to_move=0,
        bank=_tokens(re.search(rf"(?m)^BANK\n({TOKENS})", text)[1]),
        market=tuple(tuple(each.card for each in _cards(cards)) for _, _, cards in levels),
        nobles=_nobles(text),
        hands=tuple(_hand(*found) for found in re.findall(HAND, text)),
        deck_sizes=tuple(int(size) for _, size, _ in levels),
        last_round="This is the last round." in text,
        outcome=None,
    )


def _hand(points, left, tokens, bonuses, reserved):
    return rules.Hand(
        tokens=_tokens(tokens),
        bonuses=_tokens(bonuses, rules.GEMS),
        points=int(points),
        reserved=tuple(_cards(reserved)),
        left=bool(left),
    )


def _cards(text):
    for number, colour, points, cost, unseen_level in re.findall(CARD, text):
        if unseen_level:
            yield rules.Reserved(None, int(unseen_level), secret=True)
            continue
        level, bonus = int(number[0]), rules.Colour[colour.upper()]
        card = rules.Card(int(number), level, bonus, int(points or 0), _tokens(cost, rules.GEMS))
        yield rules.Reserved(card, level, secret=False)


def _nobles(text):
    return tuple(
        rules.Noble(name, int(points), _tokens(demands, rules.GEMS))
        for points, lines in re.findall(NOBLES, text)
        for name, demands in re.findall(rf"(\w+): ({TOKENS})", lines)
    )


def _tokens(text, colours=rules.COLOURS):
    counts = {word: int(count) for count, word in re.findall(r"(\d+) (\w+)", text)}
    return tuple(counts.get(colour.word, 0) for colour in colours)
