"""What a person fills in for an action, described once for the page, the terminal and the bot."""
