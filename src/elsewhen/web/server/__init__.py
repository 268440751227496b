"""What one server process holds, and what every request passes through."""
