"""A campaign's house rules, and what a change of edition does to saved ships."""
