"""The earlier place of `find_separator`, until the gradebook reader imports it anew."""

from arena.data.formats.delimited import find_separator as find_separator
