"""Messages for pupils, and the languages that put them into words."""
