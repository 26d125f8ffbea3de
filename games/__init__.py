"""The app for single games of Splendor: rules, play, clocks, emails, pages and API."""
