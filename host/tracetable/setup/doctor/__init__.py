"""Finds out why a table does not work, and how one is really wired."""
