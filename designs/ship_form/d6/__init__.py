from designs.ship_form.d6.guide import guide
from designs.ship_form.d6.picture import picture
from designs.ship_form.d6.sections import sections
from designs.ship_form.systems import SystemBuilder

BUILDER = SystemBuilder(sections, guide, picture)
