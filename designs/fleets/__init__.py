"""Fleets: ships with quantities, totalled against a budget."""
