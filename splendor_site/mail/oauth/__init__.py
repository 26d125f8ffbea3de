"""Signing in to a Microsoft mailbox. It reads no settings, since `setup` runs without them."""
