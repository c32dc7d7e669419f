"""How each activity is shown: a folder for each, and the modules through which views reach them."""
