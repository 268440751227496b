"""The panels and pictures that the front ends draw."""
