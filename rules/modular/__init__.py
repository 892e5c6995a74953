"""The modular slot system."""
