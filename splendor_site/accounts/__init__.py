"""Users, email addresses, sign-in, invitations and API tokens."""
