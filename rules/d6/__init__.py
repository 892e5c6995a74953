"""Star Wars D6 starship engineering."""
