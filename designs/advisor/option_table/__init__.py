"""The table in which the builder compares the options for one choice."""
