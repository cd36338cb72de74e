"""Each game's tactics."""
