"""What the REST routes of every app are built from. It knows nothing of games or leagues."""
