"""The small display that says in words what the lights cannot."""
