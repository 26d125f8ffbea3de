"""Reading rosters and past results from files, as people really save them. Pure."""
