"""Reading the log: recaps, the chronicle and luck."""
