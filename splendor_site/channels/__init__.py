"""Notifications other than email: event feeds, webhooks and push."""
