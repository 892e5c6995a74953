"""Price hints, fixes and proposals in the builder, and ships side by side."""
