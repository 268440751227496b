"""Everything that can be done at a table of Specter, one subject to a file."""
