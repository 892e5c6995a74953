"""Users and guests: signing in, passwords, API tokens and the first admin."""
