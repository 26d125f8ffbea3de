"""What every app's pages are built from. It knows nothing of games or leagues."""
