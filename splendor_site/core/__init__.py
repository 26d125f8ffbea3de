"""What every app is built from. It knows no game."""
