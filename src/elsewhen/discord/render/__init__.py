"""Turning what the table returns into messages. Each function is given only what its readers may see."""
