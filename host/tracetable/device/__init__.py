"""One real table: its lights, its profile, and finding it."""
