"""Named crew: the roster of a campaign or a user, and the stations of a vessel."""
