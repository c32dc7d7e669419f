"""Finding lessons, checking them, and working out their keys."""
