"""The HTTP API for saved ships and campaign libraries."""
