"""Short forms for calling the game routes."""

TAKE = "take white blue green"
OTHER_TAKE = "take green red black"


def url(game, route=""):
    number = game if isinstance(game, int) else game.pk
    return f"/api/v1/games/{number}/{route}{'/' if route else ''}"


def send(client, game, turn, move):
    return client.post(url(game, "moves"), {"turn": turn, "move": move})


def create(client, *players, **fields):
    emails = [getattr(player, "email", player) for player in players]
    return client.post("/api/v1/games/", {"players": emails, **fields})


def problem(response):
    """The status and code of what must be a problem document."""
    assert response["Content-Type"] == "application/problem+json", response.content
    body = response.json()
    assert body["status"] == response.status_code
    assert all(body[key] for key in ("type", "title", "detail"))
    return response.status_code, body["code"]


def log(game):
    return list(game.log.values_list("move", "via"))
