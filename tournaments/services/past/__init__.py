"""Services for a club's history from before it used the site: results and champions."""
