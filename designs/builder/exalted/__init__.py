from designs.builder.exalted.guide import guide
from designs.builder.exalted.picture import picture
from designs.builder.exalted.sections import sections
from designs.builder.systems import SystemBuilder

BUILDER = SystemBuilder(sections, guide, picture)
