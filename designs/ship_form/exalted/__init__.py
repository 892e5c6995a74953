from designs.ship_form.exalted.guide import guide
from designs.ship_form.exalted.picture import picture
from designs.ship_form.exalted.sections import sections
from designs.ship_form.systems import SystemBuilder

BUILDER = SystemBuilder(sections, guide, picture)
