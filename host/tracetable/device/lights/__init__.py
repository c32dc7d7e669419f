"""From a table to its frames: colours, animation and the flash limit."""
