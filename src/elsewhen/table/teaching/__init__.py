"""What teaches a game at the table: its terms, the welcome, and the guided roll."""
