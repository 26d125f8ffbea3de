"""Events as ordered feeds, and as webhooks."""
