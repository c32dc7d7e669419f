"""The types that an activity's folder is written with, and their plain defaults."""
