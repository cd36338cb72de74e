"""The game `portfolio`: divide wealth among assets whose prices move."""
