"""Specter: far-future humans bonded to a Spark. One die of Effort against Blocks and Thresholds."""
