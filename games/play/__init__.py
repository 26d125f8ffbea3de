"""Playing a game: moves, the log, seats, table talk and bots' turns."""
