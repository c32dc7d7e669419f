"""The pages that pupils see: a table, its twin, its run as code, and the whiteboard."""
