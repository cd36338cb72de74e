"""The seven chapters, and the screens that only they use."""
