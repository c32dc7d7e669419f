"""What lies on a real table, drawn once: for paper, and for the table's twin on a screen."""
