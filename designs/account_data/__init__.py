"""Downloading and deleting all that an account holds."""
