"""The groups of calls in routes.py and in each routes_*.py beside it, which all list theirs in GROUPS."""

from importlib import import_module
from pathlib import Path

_FILES = sorted(Path(__file__).parent.glob("routes*.py"))
GROUPS = [group for file in _FILES for group in import_module(f"tests.designs.access.{file.stem}").GROUPS]
