"""Choosing moves with only what the REST API tells a client."""

from games.rules import CARDS, GEMS


def eager_move(game, legal):
    """Buy the most prestige on offer; else take what the nearest card lacks."""
    buys = [move for move in legal if move.startswith("buy")]
    if buys:
        return max(buys, key=lambda move: CARDS[int(move.split()[1])].points)
    me = game["seats"][game["to_move"]]

    def lacking(card):
        have = {gem: me["tokens"][gem.word] + me["bonuses"][gem.word] for gem in GEMS}
        return [gem.word for gem in GEMS for _ in range(card.cost[gem] - have[gem])]

    market = [CARDS[card] for row in game["market"].values() for card in row if card]
    wanted = min(map(lacking, market), key=len)

    def use(move):
        taken, _, returned = move.partition("return")
        return sum((word in taken) - (word in returned) for word in set(wanted))

    return max(legal, key=use)
