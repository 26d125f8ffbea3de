"""The request and response serializers of the game routes."""
