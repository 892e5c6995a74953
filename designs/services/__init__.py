"""Every write that more than one feature needs. Callers check permission, through designs.access."""
