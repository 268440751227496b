"""The rules of Shifter, and the state that they work on."""
