"""Finding ships: the home page, My ships and a campaign's library."""
