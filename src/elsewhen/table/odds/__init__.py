"""Tables of odds, and odds summed up to be shown."""
