"""`arena site`: from the installed arena and a few pinned parts to a folder of static files."""
