"""D6 vessels in play."""
