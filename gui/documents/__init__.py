"""Opening, saving, exporting and recovering: all of it. `sources` and `exports` need no window."""
