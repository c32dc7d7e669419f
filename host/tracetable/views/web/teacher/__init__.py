"""The teacher's pages: the console, classes, the course, findings, printing and backups."""
