"""What is kept in the data folder: the journal, lessons and settings."""
