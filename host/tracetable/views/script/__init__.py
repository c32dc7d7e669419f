"""The table on a pipe: presses in, and JSON or words out."""
