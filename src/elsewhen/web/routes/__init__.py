"""Endpoints. Each reads a request, calls a `Session`, and replies."""
