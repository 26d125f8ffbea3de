"""What the site's operators see: its troubles, and what became of each person's mail."""
