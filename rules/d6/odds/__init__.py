"""The odds of a D6 fight, from the same pools that the play sheet rolls."""
