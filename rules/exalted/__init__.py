"""Exalted magitech starships."""
