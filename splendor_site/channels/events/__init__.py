"""The event feeds of the REST API."""
