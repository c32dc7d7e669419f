"""How a class is getting on, worked out from its record."""
