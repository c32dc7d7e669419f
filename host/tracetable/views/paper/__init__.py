"""A lesson on paper: sheets for pupils, a plan for the teacher, and overlays for the lights."""
