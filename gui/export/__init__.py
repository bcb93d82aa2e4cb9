"""Pictures and films of the window, and the exports that run behind a progress bar."""
