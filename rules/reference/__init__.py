"""The /rules/ pages."""
