"""The panels and pictures that the front ends show."""
