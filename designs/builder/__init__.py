"""The live builder."""
