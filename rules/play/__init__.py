"""What every system's rules of play share: vessel state, the context of an action, and a play sheet's controls."""
