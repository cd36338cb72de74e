"""The arena from Python: the commands' names and options, with classes and arrays as well."""
