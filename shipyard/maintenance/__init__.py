"""Backups, upgrades, and clearing what has expired."""
