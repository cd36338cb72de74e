"""Order the documents, and pay the position of the click."""
