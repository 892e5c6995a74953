"""Draws an Exalted ship."""

from rules.drawing.system_drawing import SystemDrawing
from rules.exalted.drawing.hulls import HULL_STYLES
from rules.exalted.drawing.ship import default_style, draw

DRAWING = SystemDrawing(HULL_STYLES, default_style, draw, finish="magitech")
