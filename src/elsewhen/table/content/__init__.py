"""The GM's own content: making, trying and saving it, and changing the packs under it."""
