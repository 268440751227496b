"""What a front end asks for, and how that becomes a whole action."""
