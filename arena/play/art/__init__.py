"""The cast's looks and the story's icons, as shapes that pygame and SVG can both draw."""
