"""Whether, when and how a player is told of a turn. `games.mail` writes the emails."""
