"""A contest that students submit to: its folder, its judge, its routes, and `arena submit`."""
