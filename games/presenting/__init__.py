"""Turn games into the sentences, layouts and images that pages and emails show."""
