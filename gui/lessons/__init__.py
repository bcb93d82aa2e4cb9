"""The lesson player, and its strip."""
