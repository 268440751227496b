"""The rules of Continuum, and what they keep track of."""
