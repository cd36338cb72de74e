"""The Python that the static site's workers run. It needs no threads, processes or display."""
