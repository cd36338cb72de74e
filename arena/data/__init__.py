"""Users' own data: a file, an array or a frame, read as rounds, a source task or a truth table."""
