"""Story text, theme, presets and templates, read with importlib.resources."""
