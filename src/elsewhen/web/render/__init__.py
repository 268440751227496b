"""Turning what the table gives into HTML."""
