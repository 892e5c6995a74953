from designs.ship_form.modular.hints import form_hints
from designs.ship_form.modular.picture import picture
from designs.ship_form.modular.sections import sections
from designs.ship_form.systems import SystemForm

FORM = SystemForm(sections, form_hints, picture)
