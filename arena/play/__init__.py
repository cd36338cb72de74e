"""A person's game and the story, as plain state. The window and the pages only draw its views."""
