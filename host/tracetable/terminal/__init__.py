"""The table on a terminal or a pipe."""
