"""A human on paper: the layout of the sheet, the builder, and the checks."""
