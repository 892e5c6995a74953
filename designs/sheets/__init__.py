"""A ship priced and laid out for a page, whether it is being edited or only read."""
