"""The slash commands. `menu` lists them all."""
