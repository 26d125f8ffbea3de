"""Learning the evaluation from self-play: `python -m games.engine.training --help`."""
