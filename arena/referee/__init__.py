"""The one match loop, its scoring and its seeds."""
