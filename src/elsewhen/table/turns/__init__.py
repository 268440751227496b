"""Carrying out an action, up to a log entry or a waiting question, and undoing it."""
