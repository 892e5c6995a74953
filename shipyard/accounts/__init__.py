"""Users, guests and the first admin."""
