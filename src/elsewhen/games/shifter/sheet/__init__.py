"""A Shifter's sheet: its layout, its checks and its builder."""
