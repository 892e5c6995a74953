"""D6 engineering projects, from blueprint to production."""
