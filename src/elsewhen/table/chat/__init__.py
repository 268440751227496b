"""Playing in a chat channel. Nothing here depends on a chat library."""
