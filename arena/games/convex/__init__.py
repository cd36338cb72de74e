"""The game `convex`: play a point, and pay a convex function of that point."""
