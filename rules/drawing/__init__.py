"""Plan views of ships, as SVG: nose to the right, in a frame 480 by 300 with 0,0 in the middle.

To show a ship, call `draw.draw_ship` with `options.DrawingOptions`, and render the `result.Drawing`.
To draw a system, give `rules/<system>/drawing/__init__.py` a `DRAWING` (see `system_drawing`), which
uses `pen.Pen`, `plating`, `parts`, `positions` and `geometry`.
"""
