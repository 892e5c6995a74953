"""Draws a modular ship."""

from rules.drawing.system_drawing import SystemDrawing
from rules.modular.drawing.hulls import HULL_STYLES
from rules.modular.drawing.ship import default_style, draw

DRAWING = SystemDrawing(HULL_STYLES, default_style, draw)
