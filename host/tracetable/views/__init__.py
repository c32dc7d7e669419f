"""How people reach a table: pages, a terminal, a script and paper."""
