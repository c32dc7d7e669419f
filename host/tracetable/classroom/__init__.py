"""A class of tables, and what the teacher does with them."""
