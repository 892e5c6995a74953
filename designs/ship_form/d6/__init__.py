from designs.ship_form.d6.hints import form_hints
from designs.ship_form.d6.picture import picture
from designs.ship_form.d6.sections import sections
from designs.ship_form.systems import SystemForm

FORM = SystemForm(sections, form_hints, picture)
