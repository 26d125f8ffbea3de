"""What every app's REST endpoints are built from. It knows nothing of games or leagues."""
