"""Gamebooks: adventures that one player reads alone, with no GM."""
