"""What the page, the terminal and the bot show of a character and of the world."""
