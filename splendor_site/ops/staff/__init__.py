"""The staff pages and endpoints: site problems, email delivery, bans, merges and backups."""
