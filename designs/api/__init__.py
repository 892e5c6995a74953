"""Saved ships and campaign libraries for programs."""
