"""Everything that changes a league. Each action takes the league's lock."""
