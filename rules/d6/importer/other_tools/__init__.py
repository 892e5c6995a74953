"""Reads the ship files of other programs, by turning each into the labelled values of a stat block."""
