"""Reading D6 stat blocks as people paste them."""
