"""Makes a Raspberry Pi start the table at boot: a plan of steps, and carrying it out."""
