"""Setting a table up: its build kit, the Pi's installer and the doctor."""
