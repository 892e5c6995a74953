"""House rules: a sparse list of changes over a system's core tables."""
