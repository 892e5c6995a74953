"""What a vessel carries: cargo in its hold, and other vessels in its hangar."""
