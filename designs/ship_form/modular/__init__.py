from designs.ship_form.modular.guide import guide
from designs.ship_form.modular.picture import picture
from designs.ship_form.modular.sections import sections
from designs.ship_form.systems import SystemBuilder

BUILDER = SystemBuilder(sections, guide, picture)
