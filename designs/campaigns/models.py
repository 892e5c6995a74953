"""The first migration, which is released and so never edited, names this path. The models are in designs.models."""

from designs.models.campaigns import new_token

__all__ = ["new_token"]
