"""Only the drawn arm's cost is told."""
