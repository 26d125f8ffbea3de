"""Reading and checking the operator's settings."""
