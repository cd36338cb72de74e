"""The game `ranking`: order documents, and pay the position of the one that is clicked."""
