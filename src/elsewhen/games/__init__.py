"""The games that come with Elsewhen. Each is found through its entry point, like any other."""
