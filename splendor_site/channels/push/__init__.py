"""The site as an installed app, and Web Push to it."""
