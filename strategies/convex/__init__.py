"""Play a point in a convex set, and pay a convex loss."""
