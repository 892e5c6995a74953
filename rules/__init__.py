"""What the games say: tables, ship files and the pure functions that price them."""
