"""The log, its storage and its migrations. Opening a campaign runs no rules, so nothing here knows a game."""
