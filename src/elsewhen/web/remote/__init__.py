"""Programs that the host starts from a page, for players who are elsewhere: a tunnel, and the Discord bot."""
