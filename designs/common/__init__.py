"""What every feature uses, and that needs no model: form fields, refusals, downloads."""
