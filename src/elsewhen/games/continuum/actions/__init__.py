"""What can be done in Continuum, a subject to a file."""
