from designs.builder.modular.guide import guide
from designs.builder.modular.picture import picture
from designs.builder.modular.sections import sections
from designs.builder.systems import SystemBuilder

BUILDER = SystemBuilder(sections, guide, picture)
