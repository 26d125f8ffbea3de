"""Reading a club's past results: propose a use for each column, cross-check it, and ask."""
