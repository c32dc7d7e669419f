"""Every game, kept in SQLite as an opening and a list of events."""
