"""Reading TOML as people really save it, and saying exactly what is wrong with it."""
