"""The subcommands of `splendor`."""
