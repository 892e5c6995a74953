"""What the systems share to give the odds of one ship against another."""
