"""Searches over a system's moves: fixes, proposals and price curves. Pure, like the rest of the engine."""
