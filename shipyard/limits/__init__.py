"""Rate limits. They are counted in the database, so that every worker and server shares them."""
