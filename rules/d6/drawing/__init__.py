"""Draws a D6 ship."""

from rules.d6.drawing.hulls import HULL_STYLES
from rules.d6.drawing.ship import default_style, draw
from rules.drawing.system_drawing import SystemDrawing

DRAWING = SystemDrawing(HULL_STYLES, default_style, draw)
