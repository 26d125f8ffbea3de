"""Actions on a league's people: members, organizers, entries and friendly games."""
