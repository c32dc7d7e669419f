"""One table: its game, the game before, and the teacher's menu. No I/O."""
