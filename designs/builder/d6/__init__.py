from designs.builder.d6.guide import guide
from designs.builder.d6.picture import picture
from designs.builder.d6.sections import sections
from designs.builder.systems import SystemBuilder

BUILDER = SystemBuilder(sections, guide, picture)
