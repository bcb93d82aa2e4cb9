"""One file or folder a panel. Panels know the session, and never each other."""
