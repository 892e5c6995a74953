"""Revisions, the differences between them, and a campaign's feed."""
