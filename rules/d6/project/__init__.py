"""The five engineering steps, as pure functions with the dice passed in."""
