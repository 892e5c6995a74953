from django.dispatch import Signal

# Sent with `request` and `system` once an admin's change has made a new core edition.
core_tables_changed = Signal()
