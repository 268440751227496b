"""Everything that can be done at a table of Shifter, one subject to a file."""
