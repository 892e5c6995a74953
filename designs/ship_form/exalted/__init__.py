from designs.ship_form.exalted.hints import form_hints
from designs.ship_form.exalted.picture import picture
from designs.ship_form.exalted.sections import sections
from designs.ship_form.systems import SystemForm

FORM = SystemForm(sections, form_hints, picture)
