"""Planning matches, and running them on cores or a cluster."""
