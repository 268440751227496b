"""The rules of Specter, and the state that they keep."""
