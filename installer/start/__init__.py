"""The only part of `installer` that ships: how a download starts, and says why it could not."""
