"""What every system's rules of play share: vessels in a scene, and the controls of a play sheet."""
