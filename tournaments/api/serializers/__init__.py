"""The request and response serializers of the league routes."""
