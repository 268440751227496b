"""Continuum, by Alcar."""
