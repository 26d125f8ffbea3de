"""The ways beside email in which the site reaches out: event feeds, webhooks and push."""
