"""Games in progress and their records. Nothing here draws."""
