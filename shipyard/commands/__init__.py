"""What the `shipyard` command does, one module a subcommand."""
