"""What every page needs: templates, live sockets, signing in, and who may do what."""
