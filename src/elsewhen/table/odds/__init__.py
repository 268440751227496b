"""Tables of odds, and the processes that work out costly ones."""
