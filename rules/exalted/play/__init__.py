"""Exalted vessels in play."""
