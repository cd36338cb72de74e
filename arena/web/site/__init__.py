"""`arena site`: builds a folder of static files from the installed arena and pinned parts."""
