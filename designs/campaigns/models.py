"""The models are in designs.models. This module stays because the first, released migration imports it."""

from designs.models.campaigns import new_token

__all__ = ["new_token"]
