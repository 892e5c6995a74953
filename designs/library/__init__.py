"""Finding ships: the home page and My ships."""
