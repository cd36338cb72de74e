"""The arena in a browser: the static site and the servers, and the Python that their pages call."""
