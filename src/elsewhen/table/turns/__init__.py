"""From a request to a log entry or a waiting question, and undo."""
