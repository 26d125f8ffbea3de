"""Webhooks: their models, delivery, pages and routes."""
