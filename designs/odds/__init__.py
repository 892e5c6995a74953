"""The builder's Odds tab: the ship on the form against an opponent."""
