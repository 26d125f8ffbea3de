"""Steps that several actions share. The caller holds the league's lock, taken with `locking`."""
