"""The queue of outgoing email, with its limits and bounces."""
