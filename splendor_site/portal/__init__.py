"""The pages and routes that span games and leagues."""
