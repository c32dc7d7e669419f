"""The pages, in a folder for each reader, with their templates, scripts and styles."""
