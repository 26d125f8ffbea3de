"""What the pages of every app are built from. It knows nothing of games or leagues."""
