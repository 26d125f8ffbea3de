"""Parse rosters and past results from uploaded spreadsheets and text files. Pure."""
