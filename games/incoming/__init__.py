"""The ways by which replies reach `games.services.inbox`."""
