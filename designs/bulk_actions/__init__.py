"""Actions on several ships at once, chosen in a list, and their undo."""
