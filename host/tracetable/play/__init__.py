"""One table: its game, the game before, the teacher's menu, and how a script sees it."""
