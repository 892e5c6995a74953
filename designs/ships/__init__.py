"""A saved ship outside the builder: its sheet, sharing and approval."""
