"""Starting games: invitations, rematches and practice games."""
