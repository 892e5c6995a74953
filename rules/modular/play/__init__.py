"""Modular vessels in play."""
