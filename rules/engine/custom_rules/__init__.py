"""The two tables that hold rules of a group's own: what a part does (effects), and who may fit it (limits)."""
