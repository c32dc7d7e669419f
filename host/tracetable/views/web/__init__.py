"""The pages: a table for pupils, and the console for the teacher."""
