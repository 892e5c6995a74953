"""What people make: ships, and who may see and change them."""
