"""Choosing a move from the text of a turn email alone."""

import re
from collections import Counter

CARD = re.compile(
    r"^Card (\d+): \w+(?:, (\d) prestige)?( \(affordable\))?\n  costs .+(?:\n  you lack (.+))?",
    re.MULTILINE,
)


def suggested(text):
    return re.search(r'"((buy|take|reserve) .+?|pass)"', text)[1]


def choose(board):
    """Buy the most prestige on offer; else take what the nearest card lacks."""
    cards = CARD.findall(board)
    if affordable := [(points, number) for number, points, can, _ in cards if can]:
        return f"buy {max(affordable)[1]}"
    wanted = min((tokens(lacking) for *_, lacking in cards), key=Counter.total)
    bank = tokens(re.search(r"^BANK\n(.+)", board, re.MULTILINE)[1])
    held = tokens(re.search(r"^YOU: .+\nTokens \(\d+/10\): (.+)", board, re.MULTILINE)[1])
    taken = sorted(bank.keys() - {"gold"}, key=lambda gem: (-wanted[gem], gem))[:3]
    if not taken:
        return suggested(board)
    spare = sorted(held.elements(), key=lambda gem: (wanted[gem], -held[gem]))
    returned = spare[: max(held.total() + len(taken) - 10, 0)]
    return " ".join(["take", *taken, *(["return", *returned] if returned else [])])


def tokens(text):
    return Counter({gem: int(many) for many, gem in re.findall(r"(\d+) (\w+)", text)})
