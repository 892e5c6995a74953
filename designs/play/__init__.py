"""Vessels at the table: play sheets, encounters and their log."""
