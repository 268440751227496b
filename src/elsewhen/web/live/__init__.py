"""Live updates of open pages, as server-sent events."""
