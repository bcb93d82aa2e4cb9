"""What is true of a problem before any step is taken."""
