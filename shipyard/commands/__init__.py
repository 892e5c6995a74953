"""What the `shipyard` command does."""
